# A base on the ice. Only lines/held_out.txt uses it.
locales: [en, ru, it, zh]
title: {en: Halvard Base, ru: База Халвард, it: Base Halvard, zh: 哈尔瓦德基地}
setting:
  en: Halvard Base is a research camp on the polar ice. Doctor Sandoval leads the expedition.
  ru: Халвард — научная база в полярных льдах. Экспедицией руководит доктор Сандовал.
  it: Halvard è una base di ricerca sui ghiacci polari. Il dottor Sandoval guida la spedizione.
  zh: 哈尔瓦德基地是极地冰原上的科考站。桑多瓦尔博士是考察队的队长。
currency:
  name: {en: coupons, ru: талоны, it: buoni, zh: 配给券}
player: {gold: 25}
variables:
  weather:
    values: [snow, clear]
    facts:
      snow: {en: It is snowing., ru: Идёт снег., it: Nevica., zh: 正在下雪。}
      clear: {en: The sky is clear., ru: Небо ясное., it: Il cielo è sereno., zh: 天气晴朗。}
  generator:
    values: [broken, running]
    facts:
      broken: {en: The generator is broken., ru: Генератор сломан., it: Il generatore è rotto., zh: 发电机坏了。}
      running: {en: The generator is running., ru: Генератор работает., it: Il generatore funziona., zh: 发电机在运转。}
items:
  radio: {name: {en: radio, ru: рация, it: radio, zh: 对讲机}}
  flare: {name: {en: flare, ru: ракета, it: razzo, zh: 信号弹}}
lore:
  deal:
    text:
      en: Whoever repairs the generator may have the radio.
      ru: Кто починит генератор, получит рацию.
      it: Chi ripara il generatore può avere la radio.
      zh: 谁修好发电机，对讲机就归谁。
  lab:
    known_by: ingrid
    words: "5826"
    topics: {en: code, ru: код, it: codice, zh: 密码}
    text:
      en: The code of the laboratory is 5826.
      ru: Код лаборатории — 5826.
      it: Il codice del laboratorio è 5826.
      zh: 实验室的密码是5826。
events:
  repaired: {do: {set: {generator: running}}}
characters:
  ingrid:
    name: {en: Ingrid, ru: Ингрид, it: Ingrid, zh: 英格丽}
    persona:
      en: You are the storekeeper, blunt and short of sleep.
      ru: Ты кладовщица, резкая и невыспавшаяся.
      it: Sei la magazziniera, brusca e a corto di sonno.
      zh: 你是仓库管理员，说话直，总是睡不够。
    holds: {radio: 1, flare: 12}
    sells: {flare: 6}
    moves:
      buy_flare: {buy: flare}
      ask_radio:
        outcomes:
          - when: generator == "running"
            accept: {en: Give them the radio., ru: Отдай рацию., it: Consegna la radio., zh: 把对讲机交给对方。}
            do: {give: radio}
          - refuse: {en: No radio until the generator is repaired., ru: Пока генератор не починен — рации не будет., it: Niente radio finché il generatore non è riparato., zh: 发电机修好之前不给对讲机。}
