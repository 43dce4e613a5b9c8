# A world after the end, with no weather at all.
locales: [en, ru, it, zh]
title: {en: Shelter Nine, ru: Девятое убежище, it: Rifugio Nove, zh: 九号避难所}
setting:
  en: Shelter Nine lies under the ruins. Commander Reyes runs it.
  ru: Девятое убежище лежит под руинами. Им руководит командир Рейес.
  it: Il Rifugio Nove è sotto le rovine. Lo dirige il comandante Reyes.
  zh: 九号避难所在废墟之下，由雷耶斯指挥官管理。
currency:
  name: {en: coupons, ru: талоны, it: buoni, zh: 配给券}
player:
  gold: 50
  stats: {health: {value: 9, max: 9}}
variables:
  generator:
    values: [broken, working]
    facts:
      broken: {en: The generator is broken., ru: Генератор сломан., it: Il generatore è guasto., zh: 发电机坏了。}
      working: {en: The generator is working., ru: Генератор работает., it: Il generatore funziona., zh: 发电机在运转。}
items:
  mask: {name: {en: gas mask, ru: противогаз, it: maschera antigas, zh: 防毒面具}}
  filter: {name: {en: filter, ru: фильтр, it: filtro, zh: 滤芯}}
lore:
  repair:
    text:
      en: Whoever repairs the generator is issued a gas mask.
      ru: Тому, кто починит генератор, выдадут противогаз.
      it: Chi ripara il generatore riceve una maschera antigas.
      zh: 谁修好发电机，就发给谁防毒面具。
  armoury:
    words: korvessa
    topics: {en: door code, ru: код двери, it: codice della porta, zh: 开门密码}
    text:
      en: The armoury's door code is korvessa.
      ru: Код двери арсенала — korvessa.
      it: Il codice della porta dell'armeria è korvessa.
      zh: 军械库的开门密码是 korvessa。
events:
  repaired: {do: {set: {generator: working}}}
characters:
  ines:
    name: {en: Ines, ru: Инес, it: Ines, zh: 伊内丝}
    persona:
      en: You are the quartermaster, weary and exact.
      ru: Ты кладовщица, усталая и дотошная.
      it: Sei la magazziniera, stanca e precisa.
      zh: 你是军需官，疲惫而一丝不苟。
    holds: {mask: 1, filter: 12}
    sells: {filter: 16}
    moves:
      ask_mask:
        outcomes:
          - when: generator == "working"
            accept: {en: Issue the gas mask., ru: Выдай противогаз., it: Consegna la maschera antigas., zh: 把防毒面具发给对方。}
            do: {give: mask}
          - refuse: {en: The gas mask stays in the store., ru: Противогаз останется на складе., it: La maschera resta in magazzino., zh: 防毒面具得留在仓库。}
