# A city at night.
locales: [en, ru, it, zh]
title: {en: The Neon Orchid, ru: Неоновая орхидея, it: L'Orchidea al Neon, zh: 霓虹兰}
setting:
  en: The Neon Orchid is a night club. Madam Sato owns it.
  ru: «Неоновая орхидея» — ночной клуб. Им владеет мадам Сато.
  it: L'Orchidea al Neon è un locale notturno. La proprietaria è madame Sato.
  zh: 霓虹兰是一家夜总会，老板是佐藤夫人。
currency:
  name: {en: chips, ru: фишки, it: fiches, zh: 筹码}
player: {gold: 60}
variables:
  time:
    values: [night, day]
    facts:
      night: {en: It is night., ru: Сейчас ночь., it: È notte., zh: 现在是夜晚。}
  listed: {start: false, hidden: true}
  inside: {start: false, hidden: true}
items:
  drink: {name: {en: cocktail, ru: коктейль, it: cocktail, zh: 鸡尾酒}}
lore:
  list:
    text:
      en: Only guests on the list may go upstairs.
      ru: Наверх пускают только гостей из списка.
      it: Solo gli ospiti in lista possono salire.
      zh: 只有名单上的客人才能上楼。
events:
  invited: {do: {set: {listed: true}}}
characters:
  rook:
    name: {en: Rook, ru: Рук, it: Rook, zh: 鲁克}
    persona:
      en: You are the guard on the stairs, huge and bored.
      ru: Ты охранник у лестницы, огромный и скучающий.
      it: Sei la guardia alle scale, enorme e annoiato.
      zh: 你是楼梯口的守卫，块头很大，百无聊赖。
    moves:
      go_up:
        outcomes:
          - when: listed
            accept: {en: Let them go upstairs., ru: Пропусти наверх., it: Fallo salire., zh: 让对方上楼。}
            do: {set: {inside: true}}
          - refuse: {en: They are not on the list., ru: Этого гостя нет в списке., it: Non è in lista., zh: 对方不在名单上。}
  lux:
    name: {en: Lux, ru: Люкс, it: Lux, zh: 露克丝}
    persona:
      en: You are the bartender, cool and amused.
      ru: Ты бармен, невозмутимый и насмешливый.
      it: Sei la barista, distaccata e divertita.
      zh: 你是酒保，冷静又爱打趣。
    holds: {drink: 50}
    sells: {drink: 14}
