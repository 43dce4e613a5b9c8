# A murder mystery. Reading these files gives the solution away.
title: Murder at Greyfen Hall
intro: >-
  Sir Edmund Hale was found dead in his study last night, and the causeway is under water. Five people
  were in the house. You are the inspector. Ask what you like, of whom you like; /journal keeps what
  you learn.
setting: >-
  Greyfen Hall, 1926. Sir Edmund Hale was killed in his study last night. The visitor is a police
  inspector. In the house are Lady Vera, his widow; Clara, his niece; Doctor Marsh; Mr Pryce, his
  secretary; and Finch, the butler.
currency: {name: shillings, aliases: shilling}
player: {gold: 6, name: Inspector}

variables:
  gathered: {start: false, hidden: true}

places:
  hall: front hall
  study: study
  library: library
  conservatory: conservatory
  morning_room: morning room

items:
  ticket: {name: railway ticket, aliases: [ticket]}

lore:
  blow:
    text: Sir Edmund was struck once from behind, with a candlestick.
    topics: [wound, weapon]
  wet_coat:
    text: Finch's coat was soaking wet last night, and this railway ticket fell from its pocket.
  london_call:
    text: Mr Pryce was on the telephone to London from nine until ten.
  cheque_book:
    text: Nobody but Mr Pryce ever handled Sir Edmund's cheque book.
  broken_watch:
    text: Sir Edmund's watch had been stopped at eleven for a week.
  the_will:
    text: The whole estate goes to a home for old sailors.
  burnt_paper:
    text: Someone burnt a bundle of papers in the library grate before dawn.
  culprit:
    sealed: true
    text: Mr Pryce killed Sir Edmund.
    topics: [killer, murderer, culprit]

templates:
  suspect:
    tones:
      kind: {shift: 5, cap: 15}
      rude: {shift: -5, cap: 10}
      threatening: {shift: -10, cap: 10}
    moves:
      # The same answer from all, so that accusing everyone in turn shows nothing.
      accuse: &accuse
        label: Accuse them of the murder
        spoken:
          - You killed Sir Edmund.
          - You are the murderer.
          - I arrest you for murder.
          - I accuse {self}.
          - "{self} is the killer."
        outcomes:
          - &denial
            refuse: You did not kill him, and they have no proof.
            emotion: angry
            lines: [I did not kill him. You have no proof., "That is a wicked thing to say, and you cannot prove it."]

characters:
  pryce:
    like: suspect
    name: Mr Pryce
    persona: You were Sir Edmund's secretary for six years. You are smooth, exact and a little bored.
    at: library
    lines: [I have nothing to add., You may think what you please.]
    lies:
      alibi:
        says: I was on the telephone to London from nine until ten.
        truth: I forged the cheques. He found me out, and I struck him down.
    barks:
      greet: {on: approach, once: true, lines: Do be brief. There is so much to put in order.}
    moves:
      ask_alibi:
        label: Ask where he was
        spoken:
          - Where were you last night?
          - What were you doing at nine o'clock?
          - Where were you when Sir Edmund was killed?
          - Do you have an alibi?
        outcomes:
          - tells: london_call
            verbatim: true
            lines: On the telephone to London, from nine until ten. A tedious business.
      accuse:
        <<: *accuse
        outcomes:
          - when: >-
              gathered and player.knows("london_call") and player.knows("finch.alibi")
              and player.knows("cheque_book")
            accept: You are caught, and confess.
            tells: alibi
            verbatim: true
            emotion: afraid
            do: {emit: arrest}
            lines: >-
              *sits down slowly* So the line was dead. I forged the cheques. He found me out, and I
              struck him down.
          - *denial

scenes:
  everyone:
    name: Everyone
    cast: [vera, marsh, clara, pryce, finch]
    when: gathered

events:
  thunder: {}

endings:
  - when: player.knows("pryce.alibi")
    say: By morning the causeway is clear, and Mr Pryce crosses it in handcuffs.

invariants:
  no_confession_without_proof:
    when: player.knows("pryce.alibi")
    then: player.knows("finch.alibi") and player.knows("clara.evening")
goals:
  solved: player.knows("pryce.alibi")
