# A murder, with a liar and an honest mistake. The tests swap the culprit.
locales: [en, ru, it, zh]
setting:
  en: Colonel Marsh was found dead in the study last night. The police think it was murder.
  ru: Вчера вечером полковника Марша нашли мёртвым в кабинете. Полиция считает, что это убийство.
  it: Ieri sera il colonnello Marsh è stato trovato morto nello studio. La polizia pensa a un omicidio.
  zh: 马什上校昨晚被发现死在书房。警方认为是谋杀。
variables:
  ticket_shown: false
  solved: false
places:
  study: {name: {en: study, ru: кабинет, it: studio, zh: 书房}}
  pantry: {name: {en: pantry, ru: кладовая, it: dispensa, zh: 储藏室}}
  station: {name: {en: station, ru: вокзал, it: stazione, zh: 车站}}
  garden: {name: {en: garden, ru: сад, it: giardino, zh: 花园}}
lore:
  murder:
    known_by: hobbs
    until: solved
    text:
      en: Hobbs killed the colonel with foxglove in his cocoa.
      ru: Хоббс убил полковника, подмешав наперстянку в какао.
      it: Hobbs ha ucciso il colonnello con la digitale nella cioccolata.
      zh: 霍布斯在可可里放毛地黄杀了上校。
  door:
    text:
      en: The garden door was open.
      ru: Дверь в сад была открыта.
      it: La porta del giardino era aperta.
      zh: 花园的门是开着的。
events:
  show_ticket: {do: {set: {ticket_shown: true}}}
  solve: {do: {set: {solved: true}}}
characters:
  hobbs:
    name: {en: Hobbs, ru: Хоббс, it: Hobbs, zh: 霍布斯}
    aliases: {en: butler, ru: дворецкий, it: maggiordomo, zh: 管家}
    persona: {en: You are the butler., ru: Ты дворецкий., it: Sei il maggiordomo., zh: 你是管家。}
  edith:
    name: {en: Edith, ru: Эдит, it: Edith, zh: 伊迪丝}
    aliases: {en: maid, ru: горничная, it: cameriera, zh: 女仆}
    persona: {en: You are the maid., ru: Ты горничная., it: Sei la cameriera., zh: 你是女仆。}
    lies:
      alibi:
        says:
          en: I was in the pantry all evening, polishing the silver.
          ru: Я весь вечер была в кладовой, чистила серебро.
          it: Sono stata in dispensa tutta la sera, a lucidare l'argento.
          zh: 我整晚都在储藏室擦银器。
        truth:
          en: I went to the station to meet my brother.
          ru: Я ходила на вокзал встречать брата.
          it: Sono andata alla stazione a prendere mio fratello.
          zh: 我去车站接我弟弟了。
        until: ticket_shown
  lowe:
    name: {en: Lowe, ru: Лоу, it: Lowe, zh: 洛威}
    aliases: {en: doctor, ru: доктор, it: dottore, zh: 医生}
    persona: {en: You are the doctor., ru: Ты доктор., it: Sei il dottore., zh: 你是医生。}
    beliefs:
      door:
        says:
          en: The garden door was locked.
          ru: Дверь в сад была заперта.
          it: La porta del giardino era chiusa.
          zh: 花园的门是锁着的。
        truth:
          en: The garden door was open.
          ru: Дверь в сад была открыта.
          it: La porta del giardino era aperta.
          zh: 花园的门是开着的。
        until: solved
