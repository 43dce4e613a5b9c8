# Words for an imported character card. The model knows {{user}} as the `visitor`.
visitor: the visitor
addressed: 'The visitor has been told: "{text}"'
# Who speaks for a lorebook that comes without a card.
keeper: Storyteller
keeps: You know all the tales of {title}, and love to tell them.
# Spoken when the model is absent, slow or held. They must suit anyone, and any question.
lines:
  - Let me think about that. Tell me more, in the meantime.
  - I'm listening. Go on.
  - I'm not sure what to say to that. What do you make of it?
  - That's not an easy thing to answer. What else is on your mind?
  - Give me a moment. Why do you say that?
  - We can come back to that. What would you like to do now?
