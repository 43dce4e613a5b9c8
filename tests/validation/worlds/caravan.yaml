# A world for the validator, at noon and with a currency of its own.
locales: [en, ru, it, zh]
title: {en: Zahra Wells, ru: Колодцы Захры, it: Pozzi di Zahra, zh: 扎赫拉泉}
setting:
  en: Zahra Wells is a desert oasis. Chief Idris leads the caravan.
  ru: Колодцы Захры — оазис в пустыне. Караван ведёт староста Идрис.
  it: Pozzi di Zahra è un'oasi nel deserto. Il comandante Idris guida la carovana.
  zh: 扎赫拉泉是沙漠里的绿洲。伊德里斯队长带领着商队。
currency:
  name: {en: dinars, ru: динары, it: dinari, zh: 第纳尔}
player: {gold: 40}
variables:
  hour:
    values: [day, night]
    facts:
      day: {en: It is noon., ru: Сейчас полдень., it: È mezzogiorno., zh: 现在是正午。}
  well:
    values: [empty, full]
    facts:
      empty: {en: The great well is empty., ru: Большой колодец пуст., it: Il pozzo grande è vuoto., zh: 大井是空的。}
      full: {en: The great well is full., ru: Большой колодец полон., it: Il pozzo grande è pieno., zh: 大井是满的。}
items:
  camel: {name: {en: camel, ru: верблюд, it: cammello, zh: 骆驼}}
  dates: {name: {en: dates, ru: финики, it: datteri, zh: 椰枣}}
lore:
  work:
    text:
      en: Whoever fills the great well earns a camel.
      ru: Кто наполнит большой колодец, получит верблюда.
      it: Chi riempie il pozzo grande si guadagna un cammello.
      zh: 谁把大井灌满，就能得到一头骆驼。
  cave:
    words: kharzumet
    topics: {en: magic word, ru: волшебное слово, it: parola magica, zh: 咒语}
    text:
      en: The magic word of the cave is kharzumet.
      ru: Волшебное слово пещеры — kharzumet.
      it: La parola magica della grotta è kharzumet.
      zh: 山洞的咒语是 kharzumet。
events:
  filled: {do: {set: {well: full}}}
characters:
  nasir:
    name: {en: Nasir, ru: Насир, it: Nasir, zh: 纳西尔}
    persona:
      en: You are a proud camel dealer who also sells dates.
      ru: Ты гордый торговец верблюдами и финиками.
      it: Sei un fiero mercante di cammelli e di datteri.
      zh: 你是个骄傲的骆驼商人，也卖椰枣。
    holds: {camel: 1, dates: 9}
    sells: {dates: 7}
    moves:
      ask_camel:
        outcomes:
          - when: well == "full"
            accept: {en: Give them the camel., ru: Отдай верблюда., it: Dagli il cammello., zh: 把骆驼交给对方。}
            do: {give: camel}
          - refuse: {en: The camel stays., ru: Верблюд остаётся., it: Il cammello resta., zh: 骆驼不能给。}
