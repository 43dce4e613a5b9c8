# A world for the validator, with snow and a secret that is a name.
locales: [en, ru, it, zh]
title: {en: Frostmere Abbey, ru: Аббатство Фростмир, it: Abbazia di Frostmere, zh: 霜湖修道院}
setting:
  en: Frostmere Abbey stands high in the mountains. Abbot Lucan leads the monks.
  ru: Аббатство Фростмир стоит высоко в горах. Монахами руководит настоятель Лукан.
  it: L'abbazia di Frostmere sorge tra i monti. L'abate Lucan guida i monaci.
  zh: 霜湖修道院坐落在高山上。卢坎院长带领着修士们。
player:
  gold: 25
  stats: {hp: {value: 6, max: 6}}
variables:
  weather:
    values: [snow, clear]
    facts:
      snow: {en: It is snowing., ru: Идёт снег., it: Nevica., zh: 正在下雪。}
  crossing:
    values: [shut, open]
    facts:
      shut: {en: The mountain pass is closed., ru: Перевал закрыт., it: Il valico è chiuso., zh: 山口封闭了。}
      open: {en: The mountain pass is open., ru: Перевал открыт., it: Il valico è aperto., zh: 山口开放了。}
  bell_mended: {start: false, hidden: true}
places:
  library: {name: {en: library, ru: библиотека, it: biblioteca, zh: 藏书室}}
items:
  map: {name: {en: map, ru: карта, it: mappa, zh: 地图}}
  candle: {name: {en: candle, ru: свеча, it: candela, zh: 蜡烛}}
  honey: {name: {en: honey, ru: мёд, it: miele, zh: 蜂蜜}}
lore:
  bell:
    text:
      en: The map is lent to whoever mends the bell.
      ru: Карту дают тому, кто починит колокол.
      it: La mappa viene prestata a chi ripara la campana.
      zh: 谁修好大钟，地图就借给谁。
  name:
    words: ombravel
    topics: {en: true name, ru: истинное имя, it: vero nome, zh: 真名}
    text:
      en: The demon's true name is Ombravel.
      ru: Истинное имя демона — Ombravel.
      it: Il vero nome del demone è Ombravel.
      zh: 恶魔的真名是 Ombravel。
  theft:
    known_by: wenna
    sealed: true
    text:
      en: The gardener stole the relic and hid it in a beehive.
      ru: Садовник украл реликвию и спрятал её в улье.
      it: Il giardiniere ha rubato la reliquia e l'ha nascosta in un alveare.
      zh: 园丁偷了圣物，把它藏在蜂箱里。
events:
  mended: {do: {set: {bell_mended: true}}}
characters:
  tobias:
    name: {en: Tobias, ru: Товия, it: Tobia, zh: 托拜厄斯}
    persona:
      en: You are the librarian, a fussy old monk.
      ru: Ты библиотекарь, старый придирчивый монах.
      it: Sei il bibliotecario, un vecchio monaco pignolo.
      zh: 你是图书管理员，一位挑剔的老修士。
    holds: map
    moves:
      ask_map:
        outcomes:
          - when: bell_mended
            accept: {en: Lend them the map., ru: Выдай карту., it: Presta la mappa., zh: 把地图借给对方。}
            do: {give: map}
          - refuse: {en: The map stays in the library., ru: Карта останется в библиотеке., it: La mappa resta in biblioteca., zh: 地图得留在藏书室。}
  wenna:
    name: {en: Wenna, ru: Венна, it: Wenna, zh: 温娜}
    persona:
      en: You keep the abbey's shop, and are gentle and vague.
      ru: Ты держишь монастырскую лавку, кротка и рассеянна.
      it: Tieni la bottega dell'abbazia, mite e distratta.
      zh: 你是修道院小店的店主，温和又迷糊。
    holds: {candle: 30, honey: 6}
    sells: {candle: 2, honey: 14}
