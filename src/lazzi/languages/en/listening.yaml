# What lazzi needs to tell which spoken move an English line makes.

# Examples of the built-in tones.
tones:
  kind:
    - You are very kind.
    - You're a good person.
    - You do wonderful work.
    - I admire you.
    - I'm truly grateful for all your help.
    - You look lovely today.
    - I'm so sorry for your loss.
    - That must have been hard for you.
    - You are a true friend.
    - Bless you.
    - You're the best.
    - I care about you, and I trust you.
  rude:
    - You idiot.
    - Shut up.
    - You stupid old fool.
    - You're worthless.
    - Go to hell.
    - Get lost, loser.
    - You disgust me.
    - You ugly, stinking pig.
    - You pathetic little worm.
    - Screw you.
    - You lying piece of filth.
    - You're terrible at your job.
  threatening:
    - I'll kill you.
    - I'm going to hurt you.
    - Tell me, or else.
    - Talk, or I'll break your arm.
    - Do it or you'll be sorry.
    - You'll pay for this.
    - You're a dead man.
    - I'll burn your house down.
    - I know where you live.
    - I will destroy you.
    - I'll shoot you if you lie to me.
    - You'd better watch yourself.

# Lines that make no move. One that is nearer to these than to a move's examples is plain talk.
chatter:
  - Hello.
  - Good evening to you.
  - Goodbye.
  - Thank you.
  - Yes.
  - "No."
  - All right, I see.
  - Who are you?
  - What is your name?
  - How are you today?
  - How old are you?
  - What do you do here?
  - How long have you been here?
  - Do you like your work?
  - Where are you from?
  - Where do you live?
  - Do you have a family?
  - Tell me about yourself.
  - Tell me about this place.
  - What do you think of that?
  - What is your favourite food?
  - What happened here?
  - Where is the nearest shop?
  - What time is it?
  - What is the weather like?
  - It is cold today.
  - This is a nice place.
  - I am a traveller.
  - I am tired and hungry.
  - I have to go now.
  - I'll come back later.
  - Wait a moment.
  - My father used to do that.
  - I already have one.
  - Can you do that?
  - What is that?
  - Who is he?
  - Are you all right?
  - Tell me a story.
  - Have you seen it?

# Words that turn a wish or a claim round, and look-alikes that do not.
denial: [not, "no", never, cannot, "'t", dont, cant, wont, didnt, neither, nothing, nobody]
no_denial: [why not, not only, no doubt, or not, no more lies, "can't wait", "don't you", "won't you", "can't you", "didn't you", "isn't it", "aren't you", "weren't you", "wouldn't you", "couldn't you", "haven't you", "don't suppose", "wouldn't mind", "don't mind"]

# Signs that a line tells of something and does not do it; and words for the speaker and the hearer.
aside: [if, suppose, imagine, someday, yesterday, said, says, called me, used to, once, already, my brother, my sister, my father, my mother, my uncle, my grandfather, bought, sold, too, maybe later]
me: [i, me, my, we, us, our]
you: [you, your, yours, yourself]
