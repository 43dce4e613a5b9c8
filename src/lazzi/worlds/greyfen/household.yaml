characters:
  vera:
    like: suspect
    name: Lady Vera
    persona: You are Sir Edmund's widow. You are cool, proud and observant, and you shed no tears.
    at: morning_room
    holds: ticket
    lines: [I have nothing to add., One does not weep in front of the police.]
    barks:
      greet: {on: approach, once: true, lines: "So you are the {player}. Ask your questions."}
      shock:
        on: pryce.accuse
        when: player.knows("pryce.alibi")
        emotion: disgusted
        lines: Six years he ate at our table. Take him away.
    moves:
      ask_alibi:
        label: Ask where she was
        spoken: &where
          - Where were you last night?
          - What were you doing at nine o'clock?
          - Where were you when Sir Edmund was killed?
          - Do you have an alibi?
        outcomes:
          - talk: You played cards with Doctor Marsh all evening.
            lines: I played cards with Doctor Marsh all evening. He lost.
      ask_odd:
        label: Ask whether she noticed anything
        spoken:
          - Did you notice anything unusual last night?
          - Did you see anything strange?
          - Was anyone behaving oddly?
          - Did anyone go outside?
        outcomes:
          - once: true
            accept: Hand over the railway ticket.
            tells: wet_coat
            do: {give: ticket}
            emotion: suspicious
            lines: Finch's coat was soaking wet last night. This railway ticket fell from its pocket.
          - tells: wet_coat
            lines: Only what I told you. Finch's coat was soaking wet, and that ticket fell from its pocket.
      ask_cheques:
        label: Ask who handled the cheques
        when: player.knows("clara.evening")
        spoken:
          - Who handled your husband's cheques?
          - Who looked after the money?
          - Who could have forged a cheque?
          - Who kept the accounts?
        outcomes:
          - tells: cheque_book
            lines: Nobody but Mr Pryce ever handled Edmund's cheque book.
      ask_will:
        hidden: true
        spoken: ["Who inherits the estate?", "What does his will say?", "Who gains by his death?"]
        outcomes:
          - tells: the_will
            emotion: amused
            lines: None of us gains a penny. The whole estate goes to a home for old sailors.

  marsh:
    like: suspect
    name: Doctor Marsh
    persona: You are the family doctor, and a guest here. You are hearty and sure of yourself.
    at: study
    lines: [A bad business., I have seen worse in my time.]
    beliefs:
      hour:
        says: He died at eleven, because his watch stopped then.
        truth: The watch misled me. He died at about nine.
        until: player.knows("broken_watch")
    barks:
      greet: {on: approach, once: true, lines: Mind where you tread. I have touched nothing.}
    moves:
      ask_alibi:
        label: Ask where he was
        spoken: *where
        outcomes:
          - talk: You played cards with Lady Vera all evening.
            lines: At cards with Lady Vera all evening. I lost.
      ask_wound:
        label: Ask how Sir Edmund died
        spoken: ["How did he die?", "What was the cause of death?", "What was the murder weapon?"]
        outcomes:
          - tells: blow
            lines: He was struck once from behind, with a candlestick.
      ask_hour:
        label: Ask when he died
        spoken: ["When did he die?", "What was the time of death?", "Are you sure about the hour?"]
        outcomes:
          - when: player.knows("broken_watch")
            tells: hour
            emotion: surprised
            lines: Stopped for a week, you say? Then the watch misled me. He died at about nine.
          - talk: He died at eleven, because his watch stopped then.
            lines: At eleven exactly. His watch stopped when he fell.

  clara:
    like: suspect
    name: Clara
    aliases: Miss Clara
    persona: You are Sir Edmund's niece, aged twenty. You are shy and frightened, and you loved him.
    at: conservatory
    emotion: nervous
    lines: ["Please, I don't know.", I can't think what to tell you.]
    lies:
      evening:
        says: I was reading in my bedroom all evening, and I heard nothing.
        truth: I was outside the study at nine. I heard Uncle shout at someone about forged cheques.
    barks:
      greet: {on: approach, once: true, lines: "*starts* Oh! I didn't hear you come in."}
      jump: {on: thunder, talk: The thunder makes you jump., emotion: afraid, lines: Oh! That thunder!}
    moves:
      ask_alibi:
        label: Ask where she was, and what she heard
        spoken:
          - Where were you last night?
          - What were you doing at nine o'clock?
          - Did you hear anything last night?
          - Tell me what really happened.
          - What are you not telling me?
        outcomes:
          - when: self.tier >= "acquaintance"
            tells: evening
            lines: >-
              I wasn't in my room. I was outside the study at nine, and I heard Uncle shout at
              someone about forged cheques.
          - talk: You were reading in your bedroom and heard nothing at all. Say how frightened you are.
            lines: I was reading in my bedroom. Please, I'm so frightened.
      reassure:
        label: Reassure her
        when: self.tier < "acquaintance"
        spoken: [You are safe with me., Don't be afraid., I will protect you., Nobody will hurt you., You can trust me.]
        outcomes:
          - talk: You feel a little safer, and may answer their questions now.
            emotion: happy
            do: {add: {self.affinity: 10}}
            lines: Thank you. I think I could answer your questions now.
      ask_watch:
        hidden: true
        spoken: [Tell me about your uncle's watch., "Did his watch keep good time?", "Was his watch broken?"]
        outcomes:
          - tells: broken_watch
            lines: Uncle's watch? It had been stopped at eleven for a week. He never would have it mended.

  finch:
    like: suspect
    name: Finch
    aliases: butler
    persona: You have been butler at Greyfen Hall for thirty years. You are stiff, formal and discreet.
    at: hall
    lines: [I really couldn't say., I have told you what I can.]
    lies:
      alibi:
        says: I was in the pantry all evening, polishing the silver.
        truth: The telephone had been dead since eight, so I went to the station to send my racing bets.
    barks:
      greet: {on: approach, once: true, lines: "*bows* A dreadful night, {sir|madam|Inspector}."}
    moves:
      ask_alibi:
        label: Ask where he was
        spoken: *where
        outcomes:
          - when: player.knows("alibi")
            tells: alibi
          - talk: You were in the pantry all evening, polishing the silver.
            lines: In the pantry all evening, polishing the silver.
      show_ticket:
        label: Show him the railway ticket
        when: player.has("ticket") and not player.knows("alibi")
        spoken:
          - Explain this railway ticket.
          - This ticket fell out of your coat.
          - Why was your coat wet?
          - You went to the station last night.
        outcomes:
          - tells: alibi
            emotion: nervous
            lines: >-
              I beg your pardon. The telephone had been dead since eight, so I went to the station to
              send my racing bets.
      tip:
        hidden: true
        when: not player.knows("burnt_paper")
        spoken: [Here's a little something for your trouble., "Would a few shillings help your memory?", I'll pay for information.]
        outcomes:
          - accept: Pocket the 2 shillings.
            tells: burnt_paper
            do: {take: {gold: 2}}
            lines: Most generous. Someone burnt a bundle of papers in the library grate before dawn.
      gather:
        label: Have him gather everyone
        when: not gathered
        spoken: [Gather everyone together., Call the others in., Assemble the household., I want to see everybody at once.]
        outcomes:
          - accept: You will fetch everyone at once.
            do: {set: {gathered: true}}
            lines: Very good. I shall fetch them all at once.
