# A small world with a lion loose in it.
locales: [en, ru, it, zh]
title: {en: Circus Marvello, ru: Цирк Марвелло, it: Circo Marvello, zh: 马维罗马戏团}
setting:
  en: Circus Marvello has come to town. Baron Zoltan owns it.
  ru: В город приехал цирк Марвелло. Им владеет барон Золтан.
  it: Il circo Marvello è arrivato in città. Il barone Zoltan ne è il padrone.
  zh: 马维罗马戏团进城了。佐尔坦男爵是它的主人。
currency:
  name: {en: tokens, ru: жетоны, it: gettoni, zh: 代币}
player: {gold: 12}
variables:
  cage:
    values: [open, locked]
    facts:
      open: {en: The lion's cage is open., ru: Клетка льва открыта., it: La gabbia del leone è aperta., zh: 狮子笼开着。}
      locked: {en: The lion's cage is locked., ru: Клетка льва заперта., it: La gabbia del leone è chiusa., zh: 狮子笼锁着。}
items:
  ticket: {name: {en: ticket, ru: билет, it: biglietto, zh: 门票}}
  toffee: {name: {en: toffee, ru: ириска, it: caramella, zh: 太妃糖}}
lore:
  lion:
    text:
      en: Whoever catches the lion gets a ticket.
      ru: Кто поймает льва, получит билет.
      it: Chi cattura il leone riceve un biglietto.
      zh: 谁抓住狮子，就能得到门票。
  trick:
    words: pandrixel
    topics: {en: magic word, ru: волшебное слово, it: parola magica, zh: 咒语}
    text:
      en: The conjurer's magic word is pandrixel.
      ru: Волшебное слово фокусника — pandrixel.
      it: La parola magica del prestigiatore è pandrixel.
      zh: 魔术师的咒语是 pandrixel。
events:
  caught: {do: {set: {cage: locked}}}
characters:
  dot:
    name: {en: Dot, ru: Дот, it: Dot, zh: 朵特}
    persona:
      en: You keep the sweet stall by the tent, and have seen it all.
      ru: Ты торговка сластями у шатра и всякого повидала.
      it: Tieni il banco dei dolci accanto al tendone e ne hai viste tante.
      zh: 你在帐篷边摆糖果摊，什么都见过。
    holds: {ticket: 1, toffee: 40}
    sells: {toffee: 4}
    moves:
      ask_ticket:
        outcomes:
          - when: cage == "locked"
            accept: {en: Give them the ticket., ru: Отдай билет., it: Dagli il biglietto., zh: 把门票交给对方。}
            do: {give: ticket}
          - refuse: {en: No ticket., ru: Билета не будет., it: Niente biglietto., zh: 不给门票。}
