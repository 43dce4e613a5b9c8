title: {en: Saltmarch, ru: Солёная Марка}
locales: [en, ru]
intro:
  en: >-
    The ferry leaves you on the quay at Saltmarch, and does not wait. For a month the tide has come
    higher each night, ever since the bell that held it back was stolen from the chapel. The town
    will pay whoever hangs it again. Reeve Maud is waiting by the tide post.
  ru: >-
    Паром высаживает тебя на причале Солёной Марки и тут же уходит. Уже месяц прилив с каждой ночью
    всё выше: из часовни украли колокол, который его сдерживал. Город заплатит тому, кто вернёт его
    на место. У мерного столба ждёт староста Мод.
setting:
  en: >-
    Saltmarch is a town of salt-boilers and smugglers between a marsh and the sea. Its chapel bell,
    which held back the tide, has been stolen, and the water rises every night. Magic is rare and
    uncanny. Eels, wreckers and drowned things haunt the marsh.
  ru: >-
    Солёная Марка — городок солеваров и контрабандистов между болотом и морем. Из часовни украли
    колокол, сдерживавший прилив, и вода каждую ночь прибывает. Колдовство здесь редко и жутко. На
    болоте водятся угри, разбойники и утопленники.

player:
  name: {en: the newcomer, ru: Странник}
  gold: 12
  items: {knife: 1, bread: 2}
  stats:
    hp: {value: 12, max: 12}
    might: 1
    agility: 1
    wits: 1
    charm: 1

variables:
  bell:
    values: [stolen, found, hung]
    scope: player
    facts:
      stolen: {en: The bell is still missing., ru: Колокол ещё не найден.}
      found: {en: "The hero has the bell, and must hang it in the chapel.", ru: "Колокол у героя, его надо повесить в часовне."}
      hung: {en: "The bell hangs in the chapel again, and the tide has fallen.", ru: "Колокол снова в часовне, и вода отступила."}
  trail: {start: false, scope: player, hidden: true}
  paid: {start: false, scope: player, hidden: true}

places:
  quay:
    name: {en: Quay, ru: Причал}
    aliases: {en: "harbour, docks", ru: "пристань, гавань"}
    about: {en: "Wet planks, gulls, and a tide post with fresh notches.", ru: "Мокрые доски, чайки и мерный столб со свежими зарубками."}
  market:
    name: {en: Salt Market, ru: Соляной рынок}
    about: {en: "Half the stalls stand on crates, above the puddles.", ru: "Половина лавок стоит на ящиках, над лужами."}
  inn:
    name: {en: Eel Pot Inn, ru: Трактир «Угорь»}
    aliases: {en: tavern, ru: "таверна, кабак"}
    about: {en: "A low, smoky room where boatmen drink and dice.", ru: "Низкий дымный зал, где лодочники пьют и играют в кости."}
  chapel:
    name: {en: Chapel, ru: Часовня}
    about: {en: An empty belfry stands over a floor of wet sand., ru: Пустая колокольня стоит над полом в мокром песке.}
  pans:
    name: {en: Salt Pans, ru: Солеварни}
    about: {en: Cold iron pans rust in rows at the edge of town., ru: Остывшие чаны ржавеют рядами на краю города.}
  marsh:
    name: {en: Marsh, ru: Болото}
    about: {en: "Reeds, fog, and a causeway of rotten logs.", ru: "Камыш, туман и гать из гнилых брёвен."}
  wreck:
    name: {en: Wreck, ru: Разбитый корабль}
    aliases: {en: "ship, hulk", ru: остов}
    about: {en: "A hulk lies on the mud, and someone keeps a fire in it.", ru: "Остов лежит в иле, и кто-то жжёт в нём костёр."}
  cistern:
    name: {en: Old Cistern, ru: Старая цистерна}
    about: {en: Black water laps at steps that go down into the dark., ru: "Чёрная вода лижет ступени, уходящие во тьму."}

items:
  knife: {name: {en: knife, ru: нож}}
  bread: {name: {en: bread, ru: хлеб}}
  boathook: {name: {en: boathook, ru: багор}}
  jack: {name: {en: leather jack, ru: кожаная куртка}}
  picks: {name: {en: lockpicks, ru: отмычки}}
  almanac: {name: {en: tide almanac, ru: таблица приливов}}
  fiddle: {name: {en: fiddle, ru: скрипка}}
  rope: {name: {en: rope, ru: верёвка}}
  lantern: {name: {en: lantern, ru: фонарь}}
  iron_key: {name: {en: cistern key, ru: ключ от цистерны}}
  tide_bell: {name: {en: tide bell, ru: колокол прилива}, aliases: {en: bell, ru: колокол}}

lore:
  theft:
    text:
      en: The bell vanished on a moonless night, and cart tracks led towards the marsh.
      ru: Колокол пропал в безлунную ночь, и следы телеги вели к болоту.
    topics: {en: "bell, theft, thief", ru: "колокол, кража, вор"}
  wreckers:
    text:
      en: Wreckers camp in the hulk beyond the marsh, and rob whoever crosses.
      ru: В разбитом корабле за болотом живут разбойники и грабят прохожих.
    topics: {en: "wreck, wreckers, marsh", ru: "корабль, разбойники, болото"}
  buyer:
    until: bell != "stolen"
    text:
      en: Alderman Corvane paid for the theft, to buy the flooded salt pans for nothing.
      ru: За кражу заплатил советник Корвейн, чтобы скупить затопленные солеварни за бесценок.
    words: {en: Corvane, ru: Корвейн}
    topics: {en: "who paid, buyer", ru: "кто заплатил, заказчик"}

campaign:
  start: quay
  hour: 9
  map:
    quay: [market, inn]
    market: [inn, chapel, pans]
    pans: [marsh]
    marsh: [wreck]
    chapel: [cistern]
  gates:
    cistern: player.has("iron_key")
  terrain: {quay: coast, market: town, inn: indoors, chapel: ruins, pans: plain, marsh: marsh, wreck: coast, cistern: cave}
  gear:
    knife:
    bread:
    rope:
    lantern:
    boathook: {boosts: might, bonus: 1}
    jack: {rarity: uncommon, boosts: armour, bonus: 2}
    picks: {boosts: agility, bonus: 1}
    almanac: {boosts: wits, bonus: 1}
    fiddle: {boosts: charm, bonus: 1}
  callings:
    bargeman:
      name: {en: Barge hand, ru: Бурлак}
      about: {en: "Strong, and hard to hurt.", ru: Силён и крепок.}
      skills: {might: 1}
      items: [boathook, jack]
    smuggler:
      name: {en: Smuggler, ru: Контрабандист}
      about: {en: "Quick, and good with locks.", ru: Ловок и знает толк в замках.}
      skills: {agility: 2}
      items: [picks]
    surveyor:
      name: {en: Surveyor, ru: Землемер}
      about: {en: Reads tides and people., ru: Читает приливы и людей.}
      skills: {wits: 2}
      items: [almanac]
    fiddler:
      name: {en: Fiddler, ru: Скрипач}
      about: {en: Welcome at any fire., ru: Желанный гость у любого огня.}
      skills: {charm: 2}
      items: [fiddle]
  seeds:
    cellars:
      hours: 3
      text: {en: The sea has got into the cellars behind the market., ru: Море затопило подвалы за рынком.}
    lights:
      hours: 12
      text: {en: "Lights were seen in the hulk beyond the marsh.", ru: В разбитом корабле за болотом видели огни.}
    ferry:
      hours: 30
      text: {en: The ferryman refuses to cross until the bell rings again., ru: "Паромщик отказался плавать, пока не зазвонит колокол."}

endings:
  - when: paid
    say:
      en: The bell rings, the sea keeps its distance, and Saltmarch owes you more than it paid. The marsh is still out there.
      ru: Колокол звонит, море держится поодаль, и Солёная Марка должна тебе больше, чем заплатила. А болото никуда не делось.
