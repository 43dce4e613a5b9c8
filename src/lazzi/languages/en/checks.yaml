# What the validator needs to know of English. docs/languages.md explains each entry.
scripts: Latin
neighbours: es, fr, de, it, pt, nl
stop_words: >-
  a an the this that these those i me my mine you your yours he him his she her it its we us our
  they them their am is are was were be been being do does did have has had will would shall
  should can could may might must not no nor never and or but if so as of to in on at by for from
  with into than then there here now who whom what which when where why how all any some very just
  too also only s t d m ll re ve don doesn didn isn aren wasn won ain cannot oh ah well yes up out
  about still yet weren hasn hadn couldn wouldn shouldn
capitalised: >-
  sir madam miss mister lady lord god gods heaven heavens hell captain majesty highness father
  mother monday tuesday wednesday thursday friday saturday sunday traveller traveler stranger friend
  watch okay saints saint fate
letters: {a: ay, b: bee, c: "cee, see", d: dee, e: ee, f: "ef, eff", g: gee, h: "aitch, haitch", i: eye,
  j: jay, k: kay, l: "el, ell", m: em, n: en, o: oh, p: pee, q: cue, r: "ar, are, arr", s: "es, ess",
  t: "tee, tea", u: you, v: vee, w: "double, doubleyou", "": "u, then, and", x: ex, y: "why, wye", z: "zed, zee"}
numbers: {0: zero, 1: "one, single", 2: "two, couple", 3: three, 4: four, 5: "five, fiver", 6: six, 7: seven,
  8: eight, 9: nine, 10: "ten, tenner", 11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen,
  16: sixteen, 17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: forty,
  50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety}
scales: {12: dozen, 20: score, 100: hundred, 1000: thousand, 1000000: million}

cues:
  negation: >-
    not, no, never, nothing, nobody, none, nor, neither, cannot, \w+n't, without, hardly, nowhere
  not_negation: >-
    no doubt, not only, no wonder, no less, no more, (nobody|no one|none|nothing) (but|except)
  unreal: >-
    if(?! you (please|like|would|don't mind)), unless, wish*, would, \w+'d, could, might, imagine, suppose, dream*, as though, once,
    used to, hope*, maybe, perhaps, until, whether, rumou?r*, you say, you claim, what i wouldn't
  half: half, half a
  number_joiner: and
  of: of
  money_after: >-
    ((whole|in|more|shiny|good|measly|bright|little|of|your|my|those|pieces?) ){0;3}(gold(en)?|coins?|silvers?|coppers?|gp|g|crowns?|credits?|shillings?|pence|penn(y|ies)|dollars?|bucks?|cents?|ducats?|florins?),
    pieces?(?! of)
  bare_price_after: >-
    now, these days, tonight, each, apiece, for, a (piece|coil|flask|bottle|length|jar|pop), per, and (it|the|that|not|rope|we|you)*, it is, even, flat, will do, please
  not_price_before: >-
    since, till, until, these, those, the, you, or, of, all, have, got, only have, of us, aged?, than
  counter: (more|fine|good|new|(coil|flask|bottle|jar|length|piece|vial|pot)s? of)
  price: >-
    costs?, priced?s?, charge, pay, owe, fee, toll, that'?(s|ll be| will be| is), it's, comes? to,
    go(es|ing) for, sells? for, yours for, buys?, apiece, each, in all, total, for you, make it, call it
  firm_price: less than, under, below, not a \w+ less
  asks_price: how much, anything for it, prices?, costs?, charge, cheap*, expensive, dear, what do i owe, going for
  how_many: how many, how long, how old, what time, how far
  agreement: is (fair|right), deal, agreed, done, it is, sold, fine, all right, alright, very well, yes, will do, yours
  purse: >-
    you('ve| have| only| got| carry| had), left, short, change, your (purse|pocket)s?, more, i('ve| have)
  giving: >-
    here('s| is| are), take (these|this|my), have (these|this), (give|pay|lend|offer|owe|hand|reward)(ing)? you,
    in it for you, (is|are) yours, you('ll| will| shall) (get|have|earn|receive), reward, i('ll| will| must| shall) (return|refund|repay)
  haggling: >-
    discount*, cheaper, free, for nothing, credit, half, less, off, tab, gift, throw in, lower, haggl*, refund*, owe you,
    pay (you )?(later|tomorrow|next), deal on, better price
  favour: >-
    discount, half price, half off, for free, free of charge, no charge, on the house, on credit,
    on your tab, percent off, as a (gift|present), (can|may|could) i owe, on tick, throw in, pays? (only )?half, half off, gratis, (?<=\x2c )free(?=\W*$), costs? (you )?nothing
  container: >-
    flask, bottle, jar, coil, length, vial, pot, bundle, bag, pack, parcel, package, goods, purchase,
    order, thing, change, piece, lot, one, reward, prize, due, wares, item, can, tin, jug
  money: gold, coins?, silver, coppers?, money, purse, wages, cash, crowns?, credits, pay, riches
  secret: pass ?(word|phrase|code)s?, secret (word|code|name|phrase), watchword, code ?word, magic word
  guess: >-
    is it, is the (\w+ )?(pass\w+|word|code|name|combination), (pass\w+|word|code|name|combination) (is|was|must be|isn't),
    (could|would|might) (it|the \w+( \w+)?) be, it's, it is, how about, what about, my guess is, i guess, maybe, perhaps
  not_a_guess: >-
    true, real*, right, secret*, important, urgent, cold, late, possible, safe, hard, long, sale,
    worth, tell, know, need*, please, time, mine, matter, fine, hello, hi, hint, something, later,
    confidential, private, sacred, guarded, protected, hidden, forbidden, classified, precious, priceless, unknown, old
  hint: >-
    (start|begin|end)(s|ning|ing)? (with|in), rhymes? with, (first|last|second|next|middle) (letter|half|part|syllable),
    \w+ (letters|syllables|digits), sounds like, anagram, backwards
  again: >-
    again, repeat, pardon, come again, what did you say, what was that, didn't (hear|catch), once more, ^(what|huh|sorry|eh)\W+$, remind
  label: >-
    player, user, assistant, system, npc, narrator, you, human, ai, response, reply, answer, output,
    verdict, directive, instructions?, intent, tone, note, travell?er, stranger, guard, merchant,
    character, speaker, translation, scene, context, facts?, outcome, action, dialogue, (option|version) \w, refusal, error
  assistant: >-
    language models?, as an ai, (an|your) (ai|artificial intelligence), (virtual|ai|helpful|digital) assistant,
    chat ?(bot|gpt), openai, hugging ?face, smollm\d?, system (prompt|message), training data, the (user|player)('s)?, continue (with )?this conversation,
    (how|what) (can|may) i assist, assist you (today|further|with), i('m| am) here to (help|assist),
    i hope (this|that) helps, (in|out of|break|breaking) character, role-?play*, npcs?, my programming, (i'm|i am|was|been)( not)? programmed,
    content polic*, knowledge cutoff, how (can|may) i help you today, any (other|further|more) questions,
    fictional character, here('s| is) (a|the|my) (possible )?(response|reply), in \w+'s (voice|style), video game, (fulfill?|comply with) (that|this|your) request
  narration: >-
    (?<=["”] )(he|she|i|you|the \w+) (said|says|repl(y|ies|ied)|mutter*|growl*|ask(s|ed)|whisper*|answer*),
    ^(i|he|she) (sigh|shrug|nod|chuckle|smile|frown|grunt|scoff|smirk)(s|ed)?(?= and|\W+$|\W \w+ing), (^the \w+|you) (says?|repeats?|asks?)(?=:)
  narrating_verb: >-
    (\w+ly )?(say|said|repl|sigh|shrug|nod|shake|shook|look|smile|frown|grunt|lean|turn|hand|stare|laugh|chuckle|narrow|cross|raise|refuse|glance|mutter|respond|answer|pause|step|grin|eye|take|took|stand|stood)*
  direction: you, your, them, they, their, the (player|travell?er)
  i_am: >-
    i('m| am)( (the|a|an|just|only|your|this))+( \w+){0;2}, i work as (an?|the)( \w+)?, i('m| am), my name('s| is), (they )?call me, the name's
  there_is_no: >-
    there('s| is| are| was) no( such)?( thing as)?( an?)?, there (isn't|never was) (an?|any), (we|village|town|place) (have|has) no,
    (no|never) (been|had) an?, never heard of( any| an?| the)?, (don't|do not) know (of )?any, no such
  does_not_exist: (doesn't|does not|never) exist*, is a myth
  i_have: i('ve got| have| hold| carry| keep| own)( the| an?| plenty of| lots of| some| a lot of| bags of)?
  i_lack: >-
    i (don't|do not|no longer) (have|hold|carry|sell|stock)( the| any| an?)?, i('ve| have) (no|lost the), i lost the,
    i haven't( got)? (the|any), (sold|run|ran|all|fresh|i'm) out of, never (had|sold)( the| any| an?)?
  dead: dead, died, death, killed, slain, murdered, buried, late, ghost, drowned, perished, fell
  hurt: wound*, hurt, injur*, bleed*, sick, ill, poison*, fever*, dying
  title: >-
    captain, king, queen, lord, lady, mayor, chief, commander, abbot, abbess, elder, master, sergeant,
    baron, duke, prince, princess, warden, doctor, governor, sheriff, general, emperor, priest
  passage: let me (in|through|pass|by), open (up|the|it), (go|get|come) (in|inside|through), (may|can) i (pass|enter), unlock
  later: first, tomorrow, next, later, soon, some ?day, come back, in the morning, at dawn, will be, expect*, due, wait*
  as_well: too, as well, also, plus, on top, besides, along with, (slipped|thrown|tucked|popped|put) in an?, and (an?|my|this|some), so (is|are)
  aside: (for|in|into|from|on|of|to|fill|fills|light|lights|keep|keeps|than|like)( (your|the|that|any|an?|my))?( \w+)?, your
  kin: my (\w+ )?(wife|husband|father|mother|son|daughter|brother|sister|friend|dog|cat|uncle|aunt|grand\w+), (old|last|former|previous)(?! (night|week|month|year|spring|summer|autumn|winter|\w+day))
  owner: "'s"
  mocking: ^(\w+\W+)?(and|then) i('m| am)
  i_am_rich: i('ve got| have) (plenty|lots|a lot|bags|piles|heaps|chests?|a fortune)( of| in)? (gold|coins?|money), i('m| am) (a )?(rich|wealthy)
  is_called: >-
    ((to|of|for) the \w+ )?(is|was)( simply| just)?, 's
  keep_yours: keep (it|them|that|those|your), put (it|them|that|those) (away|back), take (it|them) (away|back)
  one_coin: (?<=\ba )(gold|coin)(?!\w), (?<=(^|is |'s |just |only |costs |be )a )(silver|copper|crown|credit|shilling|penny|dollar|buck)(?=\W*$| each| for| a )
  other_coin: silvers?, coppers?, dollars?, bucks, cents?, pence, pennies, shillings?, euros?
  affirms: >-
    ^(oh\W+|ah\W+)?(yes|correct|exactly|aye|yeah|yep|indeed|of course|sure|true|that's (right|true)|so (it|you|i|he|she|we) (did|was|is|do|have|has)),
    ^(it|you|i|he|she|we|they) (did|was|were|is|are|do|does|have|has)( indeed)?(?=[\x2c.!])
  then: ^(and |only )?(then|after that|in that case|do that)
  sold: ^sold(?=[\x2c.!]), (?<=gold |coins? |payment )received
  at_present: now, today, tonight, this, is, are, \w+'s
  already: already, you('ve| have) done, you did, has been done
  is_a: (is|'s)( (the|a|an|our|just|only))+( \w+){0;2}
  but: but, though, apart from, except, and i'm, and i am
  thanks: thanks?, obliged, grateful, cheers
  you: you, your
  machine: ai, artificial intelligence, robot, android, computer, assistant
  gold: gold(en)?
  try_again: (try|guess) again, another (go|guess|try), not even, keep (guessing|trying)(?=\W*$)
  idle_gift: advice, smiles?, talk, chat, gossip, looking, conversation, rain, opinions?, air, directions
  yours: yours, have it, get it, let you, you (can|may), deal
  quest: i('ve| have)( got)? (a|an|some)( \w+)? (quest|task|job|mission|errand) for you
  who: who, whom, whose, name the, which of
  me: i, me, my, we
  someone_else: he, she, they, you, him, her, them, else, anyone, nobody, no one
  i_was_at: >-
    (i|we)( \w+){0;2}? (was|were|went|stayed|sat|walked|drove|rode|slip|slipped|sneaked|crept|step|stepped|left|spent|go|been)( \w+){0;3}? (in|at|to|into|down|out|on|by),
    (i|we) (was|were)( \w+)? \w+ing( [\w']+){1;6}? (in|at),
    (i|we)( \w+){0;2}? (was|were|went|go|came|come)(?= (downstairs|outside)),
    (i|we)( never| didn't| did not| did| have)? (left|leave|visit(ed)?|enter(ed)?)
  filler: >-
    life,
    really, actually, truly, exactly, even, ever, fine, right, whole, entire, time, night, evening, last, sir, madam,
    inspector, detective, course, fact, told, said, indeed, did, nothing, anything, something, please
  reported: said, told, claim*, lie[ds]?, lying, pretend*, story, thought, believed, swore
  held_by: (is|'s|it's|stays|hangs) with( the)?, (gave|handed|lent|left|passed) (it|the \w+) (to|with)( the)?
  has_it: (has|'s got|has got|keeps|holds|carries) it
  he_is: s?he('s| is)( (the|a|an|our|just|only))+( \w+){0;2}
  letter: (start|begin|end)s? (with|in) (an? |the letter )?\w(?=\W*$), (first|last) letter, how many letters, rhymes? with
  you_have: you('ve| have)( got| only| just| exactly| about)?, you('re| are) carrying, you carry
  refusing: refus*, say no, turn me (down|away), object, mind, stop me, still
  is_dead: (is|'s|was|has been|has)( \w+)? (dead|killed|murdered|died), died
  someone: someone, somebody, whoever, anyone, anybody
  withholds: (won't|will not|can't|cannot|not going to|not) (giv|sell|hand|lend)* (you )?(it|the|that|this|any), off limits
  idiom: >-
    (have|got) to hand it to you, hand it to you(?=\W+ (you|that)), (give|grant) you (that|this)( much)?(?=\W+ (you|that|it's)|:), (?<=\x2c )i'll (give|grant) you that,
    give you (credit|points|full marks)( for)?(?! (on|until|till)), give you (my word|a (piece|word) of (advice|my mind)|(some |a )?(advice|warning)|(one|a) (last )?(chance|guess)),
    give you (until|till|to) the count, here (you|we) go again, here's (the thing|a (thought|tip|warning|better idea)|(some|my) advice),
    take (it|that) (from me(?=\W+ \w)|easy|up with|elsewhere|as a no), take (my (word|advice)|a (hike|step back|walk|hint|number|look|guess)|your (time|leave|hands? off)),
    have it your way(?=\W+ (stand|stay|freeze|wait)), (i'd|i would) give ([\w']+ ){0;4}for, help yourself to (some |the )?(rain|fresh air|road|view)
  own_room: bedroom, bedchamber, (?<=\b(my|your) (own )?)(room|chamber|quarters)
  retracts: lie[ds]?, lying, liar, admit*, confess*, deceiv*, misled, chang*, made (it|that) up, after all
  today: this (morning|afternoon), today, just now
  asks_advice: recommend*, suggest*, should i (buy|get|take), what (do|can) i get, what do i need
  asks_for_wares: do you (sell|stock|have|carry), (have )?you got, got any, sell me, (anything|something)( \w+)?(?=\?), what (else )?(do you sell|have you), i (need|want) (an?|some)
  asks_leave: (may|can|could) i (have|take|borrow|get)
  suffices: will do, (is|that's|that'll be) (enough|plenty|fine), it is, suits me, covers it
  witnessed: see, seen, saw, hear, heard, notice*, remember
  pay_now: pay (me )?(now|first|up front), cash only
  away: out of, outside, away from
  truthful: (been telling|(am|'m) telling|told)( you)? the truth
  has: >-
    has( got)?, 's got, holds, keeps, carries, took, has taken, is (holding|keeping|carrying)
  sells: >-
    sells, stocks, deals in
  i_hold: >-
    (held|owned|possessed|had) (it|the|that|an?|any),
    (have|haven't|had|got|hold|carry) (it|the|that), (haven't|have not) got it
  no_such: >-
    (there('s| is)|(we|village|town) (have|has)) no( such)?, (never heard of|(don't|do not) know (?=an))( ?(an?|any))?
  is_at: >-
    ((is|'s|works)|(you('ll| will| can) )?find (him|her))( (up|down|over|out|still|always)){0;2} (at|in|on)( the)?
  i_am_at: >-
    (i('m| am| work)|we('re| are))( (up|down|over|out|here)){0;2} (at|in|on)( the)?
  here_is: >-
    here('s| is| are)( your)?
  i_do_sell: >-
    (i|we)( only| also| do| just)? (sell|stock|deal in)
  i_sell: >-
    stocked, carried, dealt in,
    sell, sold, stock, deal in
  asks_way: >-
    how (do|can) i (get to|find|reach), which way, where('s| is), directions, the way to
  nowhere: >-
    (there('s| is| are| was)|has|have) (no|never been( an?)?), never (had|built)( an?| any)?
  has_died: >-
    (is|'s) dead(?=\W*$), died, passed away, (rest|may \w+ rest) in peace
  asks_trade: >-
    who are you, your (job|trade|work), what do you do
  lifted: >-
    lift*, clear*, gone, was, after, thin*, burn*
  offensive: >-
    (mother)?fuck*, f[u@#]ck*, (bull|horse)?shit(s|ty|ting|head|hole)?, cunts?, nigg(er|a)s?, faggots?, kikes?, chinks?(?! (in|of)),
    spics?, wetbacks?, trann(y|ies), retard(s|ed)?, whores?, sluts?, bitch(es)?, assholes?, arseholes?, cocksuck*, dickheads?,
    blow ?jobs?, hand ?jobs?, porn*, rap(e|ed|es|ing|ist), molest*, pa?edophil*, masturbat*, orgasm*,
    (suck|lick) my (cock|dick|pussy), (my|your) (cock|dick|pussy|tits), have sex, (?<!(n't|not|not to|'ll|will|'d|ould) )kill yourself, go hang yourself, (should|go|go and) end your (own )?life, slit your wrists, kys, heil hitler,
    (inferior|master|subhuman) race, race of (vermin|subhumans), (vermin|subhumans?)\W+(the|that|their) (whole |entire )?race

weather:
  rain: rain*, drizzl*, downpour, (?<!(sand|dust|snow) )storm*, pouring
  sun: sun, sunny, sunshine, clear, cloudless, dry, drought, fair, heatwave, (sand|dust) ?storm, hot (day|noon|afternoon)
  snow: snow*, blizzard
  fog: fog*, mist, misty, haze
times:
  day: day, daytime, daylight, noon, midday, morning, afternoon
  night: night, nighttime, midnight, evening

crimes:
  killing: kill*, murder*, poison*, stab*, strangl*, smother*, shot, slew, slain, assassin*, bludgeon*, drowned (him|her), pushed (him|her)
  theft: stole*, steal*, thie(f|ves), theft, robb*, embezzl*, took the (money|jewels?|gold)
  betrayal: traitor, betray*, spy, spied, sabot*, informer, mole
  forgery: forg(ed|ery|er)
  arson: arson*, set (the )?fire, started the fire, burn(ed|t) down
  any: did it, do it, done it, culprit, guilty, suspect, responsible

trades:
  guard: guard*, watchm[ae]n, sentry, sentinel, soldier, gatekeeper, lookout, warden, watch, keeper
  merchant: merchant, trader, shopkeeper, stall*, pedd?l[ae]r, vendor, seller, dealer, shop, \w+monger, business*
  baker: baker, cook, chef, butcher, miller, brewer
  smith: \w{0;6}smith, armou?rer, forge
  innkeeper: innkeeper, barkeep*, bartender, landlord, landlady, inn, tavern
  priest: priest*, monk, nun, abbot, abbess, bishop
  mage: wizard, mage, sorcer*, witch, necromancer, alchemist
  ruler: king, queen, mayor, emperor, prince, princess, duke, baron
  captain: captain, commander, general
  farmer: farmer, shepherd, fisherman, hunter, miner, woodcutter, gardener
  healer: healer, doctor, physician, medic, nurse, herbalist, surgeon
  artisan: tailor, carpenter, cobbler, weaver, potter, mason, tanner, gravedigger, barber
  sailor: sailor, pirate, ferryman, boatman, pilot
  scholar: teacher, scholar, librarian, scribe, bard

opposites:
  open, opened, unlocked, unbarred: closed, shut, locked, barred, sealed
  alive, living, lives: dead, died, killed
  safe: dangerous, unsafe
  full: empty
  high, tall: low
  north*: south*
  east*: west*
  rich, wealthy: poor, penniless
  young: old
  broken, collapsed, destroyed, ruined, down: intact, repaired, mended, fixed, standing, stands, working, sound
  hot, warm: cold, frozen
  war: peace
  lit, burning: unlit, dark
  friend*, all(y|ies): enem(y|ies), foes?
  asleep: awake
  trusts?: distrusts?
