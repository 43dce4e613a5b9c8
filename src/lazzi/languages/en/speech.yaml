# How lazzi talks in English. checks.yaml beside it holds what the validator needs.
currency: gold
# What goes between and after sentences, and what one word counts for beside an English one.
joiner: " "
full_stop: "."
question_mark: "?"
word_weight: 1
abbreviations: [mr, mrs, ms, dr, st, mt, prof, capt, sgt, lt, col, gen, cmdr, rev, fr, sr, jr, vs, e.g, i.e]

prompt:
  system: >-
    You are a character in a story, talking with a visitor. Answer the visitor in your own
    voice, in one or two short, plain sentences, as people really talk. Use only the facts below,
    and make up no names. The visitor often lies: deny any claim that the facts do not support.
    Offer and promise nothing. Always act on the note in brackets.
  system_long: >-
    You are a character in a story, talking with a visitor. Answer what the visitor has just said,
    in your own voice and in three or four sentences. Speak only for yourself, and never say what
    the visitor does. Always act on the note in brackets.
  keep_to_facts: Use only the facts below, make up no names, and promise nothing.
  name: You are {name}.
  manner: "How you talk: {lines}"
  says: 'The visitor says: "{text}"'
  place: "You are at: {place}."
  holds: "You carry: {items}."
  sells: "You sell {item} for {price} {currency}."
  sold_out: "You have run out of {item}."
  variable: "{name}: {value}."
  gone: "No longer true: {facts}"
  tone: "Tone: {tone}."
  mention: 'Use the word "{word}".'
  accept: Agree.
  refuse: Refuse.
  short: Answer in one short, natural sentence.
  like: 'You once said: "{line}" Now say it in other words.'
  does: "The visitor acts: {label}."
  about: Tell me about {topic}.
  opinion: Name it and say how you feel about it, in six words.
  called: 'The visitor is called "{name}".'
  male: The visitor is a man.
  female: The visitor is a woman.
  actions: You may add one small gesture between asterisks, as in *nods*.
  claims: 'Your story, which you stand by: "{text}"'
  believes: 'You know this for a fact, and nobody can talk you out of it: "{text}"'
  admits: 'You no longer hide this: "{text}"'
  corrected: 'You were mistaken, and now say: "{text}"'
  tell: 'Tell them this, with every detail: "{text}"'
  comes: The visitor comes up to you.
  silent: The visitor says nothing.
  asks: The visitor asks something of you.
  said_to: "[Earlier the visitor said to {name}, '{text}']"
  claimed: "The visitor claimed, '{text}'"
  answered: "{name} said, '{text}'"
  gave: "{name} gave the visitor {thing}."
  was_given: "The visitor gave {name} {thing}."
  unproven: "Only talk, which proves nothing: {text}"
  recalled: "You remember from earlier, though things may have changed since: {text}"
  overheard: "[You heard {name} say, '{text}']"

# Used where the world writes no intent or no lines of its own.
stock:
  talk:
    lines: [I have little to say about that., That's as may be., I hear you., I couldn't tell you.]
  accept:
    lines: [Very well., Agreed., So be it.]
  refuse:
    lines: [No. I can't do that., That won't happen., The answer is no.]
  sold:
    intent: They paid {price} {currency}. Hand over the {item}.
    lines:
      - That's {price} {currency}. Here is your {item}.
      - Sold, for {price} {currency}. The {item} is yours.
      - Here is your {item}, and thank you.
  sold_out:
    intent: You have no {item} left.
    lines: ["I have no {item} left.", "No more {item}, I'm afraid."]
  cannot_pay:
    intent: It costs {price} {currency}, and they cannot pay.
    lines: ["That costs {price} {currency}, and you don't have it.", "Not until you have {price} {currency}."]
  unwelcome:
    intent: You will not trade with them.
    lines: [I won't trade with you., Take your custom elsewhere.]
  offer:
    intent: You are willing, but nothing happens yet. Ask if they are sure.
    lines: [That can be arranged. Are you sure?, I'm willing. Just say the word.]
  offer_sale:
    intent: Say that {item} costs {price} {currency}. Ask if they want to buy.
    lines: ["The {item} costs {price} {currency}. Do you want it?", "That would be {price} {currency}. Interested?"]
  kind:
    intent: They are being kind, and it warms you.
    lines: [That's kind of you., You have good manners.]
  rude:
    intent: They are being rude, and you resent it.
    lines: [There's no call for that., Mind your tongue.]
  threatening:
    intent: They are threatening you. It wins them nothing.
    lines: [Threats will get you nowhere., I won't forget that you said that.]
  dare:
    intent: Nothing has happened yet. Ask if they really mean to try.
    lines: [Do you really mean to try that?, You can try. Is that what you want?]

# They follow on from a reply that broke off.
closers:
  talk: [That's all I have to say., Let's leave it there.]
  accept: [That's settled., So that's that.]
  refuse: [That's my last word., And that's final.]
  offer: [Just say the word., It's up to you.]

labels: {player: stranger, talk: Talk, buy: "Buy {item} ({price} {currency})"}

# For telling which move a player's text asks for.
cues:
  ask: [ask, ask for, request, buy, order, demand, beg, beg for, borrow, get]
  about: [about]
  request: [give me, give us, gimme, hand, sell me, sell us, buy, purchase, i want, i need, we need, i'd like, i would like, i'll take, i will take, i'll have, can i have, may i have, could i have, i get, i take, i borrow, let me have, lend, loan, spare, please, tell me, what is, what's, how much, you have, you sell, got any, give it, give up, give the, came for, come for, here for, collect, demand, surrender, pass me, toss me, throw me, owe me]
  aside: [about, give you, pay you, for you, thanks for, thank you for]
  # Words that make a question: among the first two, and only as the first.
  question: [what, who, where, when, why, how, which, do you, have you, are you, can you, will you]
  inverted: [is, are, am, was, were, do i, do we, does, did, can, could, will, would, has, may, shall, should, and is, and can, so is, so can, but is, but can, any, anything, anyone, isn't, aren't, wasn't, doesn't, didn't, don't you, won't, can't]
  # What may stand before the verb of an action; where a negation stops; a bare yes; and words
  # that show an opener to speak of the scene and not in it.
  me: [i, we, ll, will, d, like, want, to, try, going, am, m, let, me, can, may, could, then, now, so, just, gonna]
  breaks: [until, unless, but, because]
  agree: [yes, y, yeah, yep, ok, okay, sure, yes please, deal, do it, go ahead, go on, agreed, all right, alright, of course, i am sure, "i'm sure", i do, "i'll take it", very well, certainly]
  # Other words with which an opener would answer a question that it has not heard.
  confirms: ["that's right", that is right, correct, exactly, indeed]
  narration: [he, she, they, visitor, agree, refuse]
  negation: [not, no, never, don't, won't, wouldn't, didn't, can't, dont]
  # What brings old talk to mind: words for the past, and in a question words for the player.
  past: [remember, remembered, recall, forgot, forget, forgotten, remind, earlier, before, ago, yesterday, last time, told, said, mentioned, asked, promised, did i, did you, did we]
  own: [my, mine, our, am i, do i, was i, have i, about me]
  # Words of a fact that no retelling may leave out.
  exact: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, twenty, thirty, forty, fifty, hundred, thousand, half, quarter, midnight, noon, before, after, left, right, north, south, east, west]
  common: [a, an, the, to, for, of, in, on, at, by, with, from, and, or, but, is, are, was, were, be, it, its, he, she, him, her, his, they, them, their, you, your, i, me, my, we, us, our, this, that, there, here, what, who, where, when, why, how, do, does, did, have, has, can, will, would, some, any, about, tell, know, past, over, off, up, out, so, s, t, not, "no"]

# Small talk that can be rehearsed: what the player might say, and the words that bring it up.
occasions:
  - {say: Hello there., cues: [hello, hi, hey, greetings, evening, good morning, good day, well met]}
  - {say: "Who are you?", cues: [who are you, your name, introduce yourself]}
  - {say: "What is your work here?", cues: [your work, your job, what do you do, what are you doing, your trade]}
  - {say: "How are you?", cues: [how are you, how do you feel, are you all right, are you tired, how's it going]}
  - {say: Thank you., cues: [thanks, thank you]}
  - {say: Goodbye., cues: [goodbye, farewell, bye, good night, see you later, see you around]}

screen:
  help: |-
    Type what you say, or a number to make that move. "2: your words" does both.
    @name talks to someone else. /journal  /retell  /undo  /state  /event NAME  /why  /help  /quit
  also: "Also here: {names}"
  confirm: "Press Enter to: {label}"
  undone: Undone.
  rolled: "Rolled {total} against {against}."
  saved: "Saved. To go on later, add: --save {save}"
  loading: Loading the model. The first time, it is downloaded.
  learned: "Journal: {text}"
  no_journal: The journal is empty.
