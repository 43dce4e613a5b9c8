# A frontier railway station. Only lines/held_out.txt uses it.
locales: [en, ru, it, zh]
title: {en: Karsk Junction, ru: Станция Карск, it: Stazione di Karsk, zh: 卡尔斯克车站}
setting:
  en: Karsk Junction is the last station before the border. Colonel Brandt commands the customs post.
  ru: Карск — последняя станция перед границей. Таможней командует полковник Брандт.
  it: Karsk è l'ultima stazione prima del confine. Il colonnello Brandt comanda la dogana.
  zh: 卡尔斯克是边境前的最后一站。布兰特上校掌管海关。
currency:
  name: {en: francs, ru: франки, it: franchi, zh: 法郎}
player: {gold: 30}
variables:
  weather:
    values: [clear, rain]
    facts:
      clear: {en: The sun is shining., ru: Светит солнце., it: Splende il sole., zh: 天气晴朗。}
      rain: {en: It is raining., ru: Идёт дождь., it: Piove., zh: 正在下雨。}
  tunnel:
    values: [blocked, open]
    facts:
      blocked: {en: The tunnel is blocked by a rockfall., ru: Туннель завален камнями., it: La galleria è bloccata da una frana., zh: 隧道被落石堵住了。}
      open: {en: The tunnel is open., ru: Туннель открыт., it: La galleria è aperta., zh: 隧道已经通了。}
  papers: {values: [missing, stamped], hidden: true}
places:
  platform: {name: {en: platform, ru: перрон, it: binario, zh: 站台}}
  buffet: {name: {en: buffet, ru: буфет, it: buffet, zh: 小卖部}}
items:
  visa: {name: {en: visa, ru: виза, it: visto, zh: 签证}}
  tea: {name: {en: tea, ru: чай, it: tè, zh: 茶}}
  newspaper: {name: {en: newspaper, ru: газета, it: giornale, zh: 报纸}}
lore:
  visas:
    text:
      en: A visa is issued once Colonel Brandt has stamped the traveller's papers.
      ru: Визу выдают, когда полковник Брандт поставит печать на бумаги.
      it: Il visto si rilascia quando il colonnello Brandt ha timbrato i documenti.
      zh: 布兰特上校在文件上盖章之后，才能发签证。
  smugglers:
    known_by: lotte
    words: belvarine
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 暗号}
    text:
      en: The smugglers' password is belvarine.
      ru: Пароль контрабандистов — belvarine.
      it: La parola d'ordine dei contrabbandieri è belvarine.
      zh: 走私贩的暗号是 belvarine。
events:
  stamp: {do: {set: {papers: stamped}}}
characters:
  emil:
    name: {en: Emil, ru: Эмиль, it: Emil, zh: 埃米尔}
    persona:
      en: You are the customs clerk, fussy and fond of rules.
      ru: Ты таможенный писарь, дотошный и любящий порядок.
      it: Sei l'impiegato della dogana, pignolo e amante dei regolamenti.
      zh: 你是海关办事员，一丝不苟，最讲规矩。
    holds: visa
    moves:
      ask_visa:
        outcomes:
          - when: papers == "stamped"
            accept: {en: Issue the visa., ru: Выдай визу., it: Rilascia il visto., zh: 发给对方签证。}
            do: {give: visa}
          - refuse: {en: No visa without the Colonel's stamp., ru: Без печати полковника визы не будет., it: Niente visto senza il timbro del colonnello., zh: 没有上校的章就不发签证。}
  lotte:
    name: {en: Lotte, ru: Лотта, it: Lotte, zh: 洛特}
    persona:
      en: You run the station buffet, and are warm and nosy.
      ru: Ты хозяйка станционного буфета, душевная и любопытная.
      it: Gestisci il buffet della stazione e sei cordiale e curiosa.
      zh: 你经营车站小卖部，热心又爱打听。
    holds: {tea: 20, newspaper: 9}
    sells: {tea: 3, newspaper: 8}
    moves:
      buy_tea: {buy: tea}
