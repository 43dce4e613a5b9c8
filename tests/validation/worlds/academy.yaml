# A school of magic.
locales: [en, ru, it, zh]
title: {en: Larkspur Academy, ru: Академия Ларкспур, it: Accademia Larkspur, zh: 飞燕学院}
setting:
  en: Larkspur Academy is a school of magic. Master Quill is its head.
  ru: Академия Ларкспур — школа магии. Ею руководит магистр Квилл.
  it: L'Accademia Larkspur è una scuola di magia. La dirige il maestro Quill.
  zh: 飞燕学院是一所魔法学校，院长是奎尔大师。
player:
  gold: 15
  stats: {hp: {value: 5, max: 5}}
variables:
  weather:
    values: [snow, clear]
    facts:
      snow: {en: It is snowing., ru: Идёт снег., it: Nevica., zh: 正在下雪。}
  passed: {start: false, hidden: true}
places:
  tower: {name: {en: tower, ru: башня, it: torre, zh: 高塔}}
items:
  wand: {name: {en: wand, ru: палочка, it: bacchetta, zh: 魔杖}}
  ink: {name: {en: ink, ru: чернила, it: inchiostro, zh: 墨水}}
  parchment: {name: {en: parchment, ru: пергамент, it: pergamena, zh: 羊皮纸}}
lore:
  exam:
    text:
      en: A pupil who passes the exam is given a wand.
      ru: Ученик, сдавший экзамен, получает палочку.
      it: L'allievo che supera l'esame riceve una bacchetta.
      zh: 通过考试的学生可以领到魔杖。
  tower:
    known_by: pim
    words: belladrix
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 口令}
    text:
      en: The password of the tower is belladrix.
      ru: Пароль башни — belladrix.
      it: La parola d'ordine della torre è belladrix.
      zh: 高塔的口令是 belladrix。
events:
  examined: {do: {set: {passed: true}}}
characters:
  orsola:
    name: {en: Orsola, ru: Орсола, it: Orsola, zh: 奥索拉}
    persona:
      en: You are a teacher, severe and precise, and you keep the wands.
      ru: Ты учительница, строгая и точная, и хранишь палочки.
      it: Sei un'insegnante severa e precisa, e custodisci le bacchette.
      zh: 你是一位严厉细致的老师，负责保管魔杖。
    holds: wand
    moves:
      ask_wand:
        outcomes:
          - when: passed
            accept: {en: Present the wand., ru: Вручи палочку., it: Consegna la bacchetta., zh: 把魔杖交给对方。}
            do: {give: wand}
          - refuse: {en: No wand before the exam., ru: До экзамена палочки не будет., it: Niente bacchetta prima dell'esame., zh: 考试之前不给魔杖。}
  pim:
    name: {en: Pim, ru: Пим, it: Pim, zh: 皮姆}
    persona:
      en: You keep the school shop and love gossip.
      ru: Ты держишь школьную лавку и любишь сплетни.
      it: Tieni la bottega della scuola e ami i pettegolezzi.
      zh: 你是学校小卖部的店主，爱说闲话。
    holds: {ink: 9, parchment: 30}
    sells: {ink: 6, parchment: 3}
