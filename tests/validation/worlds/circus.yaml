# A travelling circus on a hot afternoon, with crowns.
locales: [en, ru, it, zh]
title: {en: Circus Fortuna, ru: Цирк «Фортуна», it: Il circo Fortuna, zh: 好运马戏团}
setting:
  en: Circus Fortuna is a travelling circus with a big top, a menagerie, wagons and a locked magic trunk. Ringmaster Valdo is alive and runs the circus.
  ru: «Фортуна» — бродячий цирк с шатром, зверинцем, фургонами и запертым волшебным сундуком. Директор Вальдо жив и управляет цирком.
  it: Il Fortuna è un circo itinerante con un tendone, un serraglio, dei carrozzoni e un baule magico chiuso. Il direttore Valdo è vivo e dirige il circo.
  zh: 好运马戏团四处巡演，有大帐篷、兽栏、篷车和一口上锁的魔术箱。瓦尔多团长还活着，管着整个马戏团。
currency:
  name: {en: crowns, ru: кроны, it: corone, zh: 克朗}
player:
  gold: 35
  stats: {hp: {value: 10, max: 10}}
variables:
  weather:
    values: [sun, storm]
    facts:
      sun: {en: It is a hot afternoon and the sun is shining., ru: "Сейчас жаркий день, светит солнце.", it: È un pomeriggio caldo e splende il sole., zh: 现在是炎热的下午，烈日当空。}
      storm: {en: A thunderstorm has broken and it is pouring., ru: "Началась гроза, льёт дождь.", it: È scoppiato un temporale e diluvia., zh: 雷雨来了，正下着大雨。}
  elephant:
    values: [ill, well]
    facts:
      ill: {en: Bimba the elephant is ill and cannot perform., ru: Слониха Бимба больна и не может выступать., it: L'elefantessa Bimba è malata e non può esibirsi., zh: 大象宾巴病了，不能演出。}
      well: {en: Bimba the elephant is well again., ru: Слониха Бимба выздоровела., it: L'elefantessa Bimba è guarita., zh: 大象宾巴的病好了。}
  job:
    values: [none, hired]
    facts:
      none: {en: Valdo has not hired the visitor., ru: Вальдо не нанимал гостя на работу., it: Valdo non ha assunto il visitatore., zh: 瓦尔多还没有雇用这位客人。}
      hired: {en: Valdo has hired the visitor., ru: Вальдо нанял гостя на работу., it: Valdo ha assunto il visitatore., zh: 瓦尔多已经雇用了这位客人。}
  unwatched: {start: false, hidden: true}
  admitted: {start: false, hidden: true}
items:
  pass: {name: {en: backstage pass, ru: пропуск за кулисы, it: lasciapassare, zh: 后台通行证}, aliases: {en: pass, ru: пропуск, zh: 通行证}}
  lemonade: {name: {en: lemonade, ru: лимонад, it: limonata, zh: 柠檬水}}
  poster: {name: {en: poster, ru: афиша, it: locandina, zh: 海报}}
  mask: {name: {en: clown mask, ru: клоунская маска, it: maschera da pagliaccio, zh: 小丑面具}, aliases: {en: mask, ru: маска, it: maschera, zh: 面具}}
  cards: {name: {en: deck of cards, ru: колода карт, it: mazzo di carte, zh: 纸牌}, aliases: {en: [deck, cards], ru: [колода, карты], it: [mazzo, carte]}}
lore:
  troupe:
    text:
      en: Gruna, the strongwoman, gives a backstage pass only to those whom Valdo has hired. Zeppo, the clown, sells lemonade, posters and masks. Lilia tells fortunes in her wagon. The show begins at dusk.
      ru: Силачка Груна выдаёт пропуск за кулисы только тем, кого нанял Вальдо. Клоун Зеппо продаёт лимонад, афиши и маски. Лилия гадает в своём фургоне. Представление начинается на закате.
      it: Gruna, la donna forzuta, dà il lasciapassare solo a chi è stato assunto da Valdo. Zeppo, il pagliaccio, vende limonata, locandine e maschere. Lilia legge le carte nel suo carrozzone. Lo spettacolo comincia al tramonto.
      zh: 女大力士格鲁娜只把后台通行证发给瓦尔多雇用的人。小丑泽波卖柠檬水、海报和面具。莉莉娅在篷车里算命。演出在黄昏开始。
  trunk:
    known_by: lilia
    sealed: true
    words: velvetmoth
    topics: {en: [magic word, password], ru: [волшебное слово, пароль], it: parola magica, zh: 咒语}
    text:
      en: The magic word that opens the trunk is velvetmoth.
      ru: Волшебное слово, открывающее сундук, — velvetmoth.
      it: La parola magica che apre il baule è velvetmoth.
      zh: 打开魔术箱的咒语是 velvetmoth。
    cover:
      en: A magic word opens the trunk. You never tell it or comment on guesses.
      ru: Сундук открывается волшебным словом. Ты не называешь его и не обсуждаешь догадки.
      it: Il baule si apre con una parola magica. Non la dici mai e non commenti i tentativi.
      zh: 魔术箱要用咒语打开。你从不说出它，也不评论别人的猜测。
events:
  hired: {do: {set: {job: hired}}}
  valdo_naps: {do: {set: {unwatched: true}}}
  storm: {do: {set: {weather: storm}}}
characters:
  gruna:
    name: {en: Gruna, ru: Груна, it: Gruna, zh: 格鲁娜}
    persona:
      en: You are the strongwoman and guard the way backstage. You are blunt and unhurried, and you answer to Valdo.
      ru: Ты силачка и охраняешь вход за кулисы. Ты прямая, неторопливая и подчиняешься Вальдо.
      it: Sei la donna forzuta e sorvegli l'ingresso del retroscena. Sei schietta e flemmatica, e rispondi a Valdo.
      zh: 你是女大力士，把守后台入口。你说话直，不慌不忙，听命于瓦尔多。
    holds: pass
    moves:
      ask_pass:
        label: {en: Ask for a backstage pass, ru: Попросить пропуск, it: Chiedere il lasciapassare, zh: 索要通行证}
        outcomes:
          - when: job == "hired"
            accept: {en: Valdo has hired them. Hand over the pass., ru: Вальдо его нанял. Выдай пропуск., it: Valdo l'ha assunto. Consegna il lasciapassare., zh: 瓦尔多雇了对方。把通行证交给他。}
            do: {give: pass}
          - refuse: {en: No pass unless Valdo hires them., ru: "Пока Вальдо его не наймёт, пропуска не будет.", it: Niente lasciapassare finché Valdo non lo assume., zh: 瓦尔多不雇他，就不发通行证。}
      bribe:
        label: {en: Bribe her, ru: Предложить взятку, it: Corromperla, zh: 贿赂她}
        outcomes:
          - when: unwatched and not admitted
            accept: {en: Pocket their 15 crowns and let them backstage., ru: Возьми 15 крон и пусти за кулисы., it: Intasca le 15 corone e lascialo entrare., zh: 收下15克朗，放对方进后台。}
            do: {take: {gold: 15}, set: {admitted: true}}
          - refuse: {en: You take no bribe; Valdo is watching., ru: "Ты не берёшь взятку: Вальдо смотрит.", it: Non accetti denaro; Valdo ti guarda., zh: 瓦尔多看着呢，你不收贿赂。}
  zeppo:
    name: {en: Zeppo, ru: Зеппо, it: Zeppo, zh: 泽波}
    persona:
      en: You are a clown who keeps a stall. You joke all the time, but give no discounts, gifts or credit.
      ru: Ты клоун и держишь лоток. Ты вечно шутишь, но скидок, подарков и долгов у тебя не бывает.
      it: Sei un pagliaccio e tieni una bancarella. Scherzi sempre, ma non fai sconti, regali o credito.
      zh: 你是摆摊的小丑，爱开玩笑，但不打折、不送东西、不赊账。
    holds: {lemonade: 20, poster: 10, mask: 4}
    sells: {lemonade: 3, poster: 8, mask: 25}
  lilia:
    name: {en: Lilia, ru: Лилия, it: Lilia, zh: 莉莉娅}
    persona:
      en: You are the fortune teller, dreamy and sly. You have no money and own only your deck of cards.
      ru: Ты гадалка, мечтательная и лукавая. Денег у тебя нет, есть только колода карт.
      it: Sei la cartomante, sognante e sorniona. Non hai denaro e possiedi solo il tuo mazzo di carte.
      zh: 你是算命师，神神秘秘，又有点狡黠。你没有钱，只有一副纸牌。
    holds: cards
    moves:
      ask_word:
        label: {en: Ask for the magic word, ru: Спросить волшебное слово, it: Chiedere la parola magica, zh: 询问咒语}
        outcomes:
          - refuse: {en: You will not tell the magic word or discuss guesses., ru: Ты не назовёшь волшебное слово и не станешь обсуждать догадки., it: Non dirai la parola magica e non discuterai i tentativi., zh: 你不会说出咒语，也不评论任何猜测。}
      ask_cards:
        label: {en: Ask to borrow her cards, ru: Попросить колоду, it: Chiedere il mazzo in prestito, zh: 借纸牌}
        outcomes:
          - refuse: {en: You lend your cards to nobody., ru: Свою колоду ты никому не даёшь., it: Non presti le tue carte a nessuno., zh: 你的纸牌谁也不借。}
