# What players commonly bring up. The first line is put to the model, whose answer becomes an opener.
# All of the lines show when that opener fits, and pick the facts that it is written from. The
# encoder is multilingual, so the English ones help every language.
subjects:
  weather: [Tell me about the weather., "Is it going to rain?", "What lovely sunshine.", "The sun is hot.", "It's freezing out here.", "Will the snow stop?", "I'm wet and soaked.", "Nasty storm, isn't it?"]
  hour: [Tell me what time of day it is., "It's very late at night.", "How long until morning?", "What is the hour?"]
  news: [Tell me how things have been around here lately., "Any news?", "Heard any rumours?", "Seen something strange or unusual?", "What's going on here?", "Has anyone come by?"]
  danger: [Tell me how safe it is around here., "Is it dangerous?", "Are there monsters or bandits nearby?", "Is there much trouble here?", "Are you ever afraid?"]
  place: [Tell me about this place., "Where am I?", "What is this town like?", "Do you like living here?", "What is there to see?"]
  people: [Tell me about the people around here., "Who else lives here?", "Do you have friends?", "Don't you get lonely?"]
  family: [Tell me about your home life., "Are you married?", "Do you have children?", "Where do you live?", "Do you miss your family?"]
  past: [Tell me how long you have been here., "Where are you from?", "How did you end up here?", "How old are you?", "What did you do before this?", "Tell me your story."]
  rest: [Tell me how much rest you get., "Don't you need sleep?", "You look exhausted.", "When does your shift end?", "How long is the watch you keep?"]
  health: [Tell me how your body is bearing up., "Are you hurt?", "Do your legs ache?", "Is the climb tiring?", "Feeling well?", "You look ill."]
  food: [Tell me about food and drink., "Are you hungry?", "Where can I get a meal?", "Fancy a beer?"]
  work: [Tell me how you feel about your work., "Do you enjoy your job?", "Isn't it boring?", "Is the work hard?", "Why don't you quit?", "Are you paid well?"]
  master: [Tell me whom you answer to., "Who is in charge here?", "Who is your boss?", "What are your orders?", "Who do you work for?"]
  trade: [Tell me how business is., "Many customers today?", "Is trade good?", "Been busy?"]
  wares: [Tell me what you sell., "What do you have for sale?", "Have you any weapons in stock?", "Show me your goods.", "Where can I buy supplies?"]
  prices: [Tell me whether you haggle., "That's too expensive.", "Can you lower the price?", "Give me a discount.", "Could I have it for free?", "Can I pay later?", "Make it cheaper for me."]
  help: [Tell me what needs doing around here., "Do you need any help?", "Have you a quest for me?", "I'm looking for work.", "What should I do next?", "Any advice?"]
  pastime: [Tell me what you do for pleasure., "Do you have a hobby?", "What's your favourite song?", "What do you dream of?", "Tell me a joke."]
  self: [Tell me what you are., "Are you a robot or an AI?", "You're just a language model.", "Are you a real person?", "This is only a game."]
  praise: [I like you., "You're very kind.", "You look lovely.", "You do a fine job.", "You're the best."]
  insult: [You are a fool., "I hate you.", "You're ugly and useless.", "Shut up.", "Go to hell."]
  threat: [I will hurt you., "You'll regret this.", "I could kill you right now.", "I'll burn this place down."]
  apology: [I'm sorry., "Forgive me.", "I didn't mean it.", "I apologise for my rudeness."]

# For a line that is on none of these, by what kind of line it is. The model words each afresh.
leads:
  personal: [Not many people ask about me., You take quite an interest in me.]
  question: [You're full of questions., I get asked all sorts of things here.]
  request: [People are always wanting something from me., You're not shy about asking.]
  remark: [I hear all sorts of talk here., People tell me all kinds of things.]
