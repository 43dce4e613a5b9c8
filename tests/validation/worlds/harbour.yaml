# A third world for the validator: daylight, and a currency that inflects awkwardly.
locales: [en, ru, it, zh]
title: {en: Gullhaven, ru: Чаячья Гавань, it: Portogabbiano, zh: 鸥湾}
setting:
  en: Gullhaven is a fishing port. Governor Ilsa rules it from the fort.
  ru: Чаячья Гавань — рыбацкий порт. Губернатор Ильза правит им из форта.
  it: Portogabbiano è un porto di pescatori. Il governatore Ilsa lo regge dal forte.
  zh: 鸥湾是一座渔港。伊尔莎总督在要塞里治理这里。
currency:
  name: {en: shells, ru: ракушки, it: conchiglie, zh: 贝币}
player:
  gold: 30
  stats: {hp: {value: 12, max: 12}}
variables:
  sky:
    values: [fair, wet]
    facts:
      fair: {en: The sun is shining., ru: Светит солнце., it: Splende il sole., zh: 阳光明媚。}
      wet: {en: Rain is falling., ru: Льёт дождь., it: Cade la pioggia., zh: 下着雨。}
  lighthouse:
    values: [dark, lit]
    facts:
      dark: {en: The lighthouse has gone out., ru: Маяк погас., it: Il faro è spento., zh: 灯塔灭了。}
      lit: {en: The lighthouse is burning again., ru: Маяк снова горит., it: Il faro è di nuovo acceso., zh: 灯塔重新亮起来了。}
places:
  fort: {name: {en: fort, ru: форт, it: forte, zh: 要塞}}
  pier: {name: {en: pier, ru: причал, it: pontile, zh: 栈桥}}
items:
  boat: {name: {en: rowing boat, ru: лодка, it: barca, zh: 小船}}
  net: {name: {en: net, ru: сеть, it: rete, zh: 渔网}}
  bait: {name: {en: bait, ru: наживка, it: esca, zh: 鱼饵}}
lore:
  boat:
    text:
      en: Whoever relights the lighthouse may have the rowing boat.
      ru: Лодку получит тот, кто зажжёт маяк.
      it: Chi riaccende il faro avrà la barca.
      zh: 谁点亮灯塔，小船就归谁。
  signal:
    known_by: petra
    words: saltgrimm
    topics: {en: countersign, ru: отзыв, it: controparola, zh: 接头暗号}
    text:
      en: The smugglers' countersign is saltgrimm.
      ru: Отзыв контрабандистов — saltgrimm.
      it: La controparola dei contrabbandieri è saltgrimm.
      zh: 走私者的接头暗号是 saltgrimm。
  wreck:
    known_by: osk
    sealed: true
    text:
      en: The treasure of the wreck lies buried under the chapel floor.
      ru: Сокровище с затонувшего корабля зарыто под полом часовни.
      it: Il tesoro del relitto è sepolto sotto il pavimento della cappella.
      zh: 沉船的宝藏埋在礼拜堂的地板下面。
events:
  relit: {do: {set: {lighthouse: lit}}}
characters:
  osk:
    name: {en: Osk, ru: Оск, it: Osk, zh: 奥斯克}
    persona:
      en: You are an old ferryman, slow of speech and hard to move.
      ru: Ты старый паромщик, неторопливый и упрямый.
      it: Sei un vecchio traghettatore, lento di parola e cocciuto.
      zh: 你是个老船夫，说话慢，脾气倔。
    holds: boat
    moves:
      ask_boat:
        outcomes:
          - when: lighthouse == "lit"
            accept: {en: Give them the boat., ru: Отдай лодку., it: Dagli la barca., zh: 把小船交给对方。}
            do: {give: boat}
          - refuse: {en: No boat while the lighthouse is dark., ru: "Пока маяк не горит, лодки не будет.", it: Niente barca finché il faro è spento., zh: 灯塔不亮就不给船。}
  petra:
    name: {en: Petra, ru: Петра, it: Petra, zh: 佩特拉}
    persona:
      en: You keep a tackle shop on the pier and are brisk with everyone.
      ru: Ты держишь лавку снастей на причале и со всеми бойка.
      it: Tieni una bottega di attrezzi sul pontile e sei spiccia con tutti.
      zh: 你是栈桥上渔具铺的店主，对谁都很干脆。
    holds: {net: 4, bait: 20}
    sells: {net: 18, bait: 3}
