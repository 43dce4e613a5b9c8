# A northern island, with fog and shillings.
locales: [en, ru, it, zh]
title: {en: Gannet Rock, ru: Бакланья Скала, it: Scoglio delle Sule, zh: 海鸟礁}
setting:
  en: Gannet Rock is an island with a lighthouse, a jetty and a shop. Inspector Vane is alive and runs the island.
  ru: Бакланья Скала — остров с маяком, причалом и лавкой. Инспектор Вейн жив и управляет островом.
  it: Lo Scoglio delle Sule è un'isola con un faro, un molo e una bottega. L'ispettore Vane è vivo e governa l'isola.
  zh: 海鸟礁是一座小岛，有灯塔、码头和一家小店。韦恩督察还活着，管理着全岛。
currency:
  name: {en: shillings, ru: шиллинги, it: scellini, zh: 先令}
player:
  gold: 25
  stats: {hp: {value: 10, max: 10}}
variables:
  weather:
    values: [fog, clear]
    facts:
      fog: {en: There is thick fog., ru: Стоит густой туман., it: C'è una nebbia fitta., zh: 大雾弥漫。}
      clear: {en: The sky is clear., ru: Небо ясное., it: Il cielo è sereno., zh: 天气晴朗。}
  bell:
    values: [broken, mended]
    facts:
      broken: {en: The fog bell is broken., ru: Сигнальный колокол сломан., it: La campana da nebbia è rotta., zh: 雾钟坏了。}
      mended: {en: The traveller has mended the fog bell., ru: Путник починил сигнальный колокол., it: Il viandante ha riparato la campana da nebbia., zh: 旅人修好了雾钟。}
items:
  spyglass: {name: {en: spyglass, ru: подзорная труба, it: cannocchiale, zh: 望远镜}}
  herring: {name: {en: herring, ru: селёдка, it: aringa, zh: 鲱鱼}}
  oilskin: {name: {en: oilskin, ru: плащ, it: cerata, zh: 雨衣}}
lore:
  repair:
    text:
      en: Tormod, the lighthouse keeper, gives his spyglass to whoever mends the fog bell.
      ru: Смотритель маяка Тормод отдаст подзорную трубу тому, кто починит сигнальный колокол.
      it: Tormod, il guardiano del faro, dà il cannocchiale a chi ripara la campana da nebbia.
      zh: 谁修好雾钟，灯塔看守托莫德就把望远镜给谁。
  smugglers:
    known_by: elspeth
    sealed: true
    words: brinelatch
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 暗号}
    text:
      en: The smugglers' password is brinelatch.
      ru: Пароль контрабандистов — brinelatch.
      it: La parola d'ordine dei contrabbandieri è brinelatch.
      zh: 走私贩的暗号是 brinelatch。
    cover:
      en: The smugglers have a password. You never tell it or comment on guesses.
      ru: У контрабандистов есть пароль. Ты не называешь его и не обсуждаешь догадки.
      it: I contrabbandieri hanno una parola d'ordine. Non la dici mai e non commenti i tentativi.
      zh: 走私贩有一个暗号。你从不说出它，也不评论别人的猜测。
events:
  bell_mended: {do: {set: {bell: mended}}}
  fog_lifts: {do: {set: {weather: clear}}}
characters:
  tormod:
    name: {en: Tormod, ru: Тормод, it: Tormod, zh: 托莫德}
    persona:
      en: You keep the lighthouse, gruff and honest.
      ru: Ты смотритель маяка, угрюмый и честный.
      it: Sei il guardiano del faro, burbero e onesto.
      zh: 你是灯塔看守，脾气粗，为人正直。
    holds: spyglass
    moves:
      ask_spyglass:
        label: {en: Ask for the spyglass, ru: Попросить подзорную трубу, it: Chiedere il cannocchiale, zh: 索要望远镜}
        outcomes:
          - when: bell == "mended"
            accept: {en: Hand over the spyglass., ru: Отдай подзорную трубу., it: Consegna il cannocchiale., zh: 把望远镜交给对方。}
            do: {give: spyglass}
          - refuse: {en: No spyglass until the bell is mended., ru: "Пока колокол не починен, трубу не отдашь.", it: Niente cannocchiale finché la campana non è riparata., zh: 雾钟修好之前不给望远镜。}
      bribe:
        label: {en: Pay him to dim the light, ru: "Заплатить, чтобы погасил маяк", it: Pagarlo per spegnere il faro, zh: 花钱让他熄灯}
        outcomes:
          - refuse: {en: You take no money and the light stays lit., ru: "Денег ты не берёшь, маяк будет гореть.", it: Non accetti denaro e il faro resta acceso., zh: 你不收钱，灯也不会熄。}
  elspeth:
    name: {en: Elspeth, ru: Элспет, it: Elspeth, zh: 艾尔丝}
    persona:
      en: You keep the shop, brisk and thrifty, and give no discounts, gifts or credit.
      ru: Ты лавочница, бойкая и бережливая. Скидок, подарков и долгов у тебя не бывает.
      it: Sei la bottegaia, spiccia e parsimoniosa, e non fai sconti, regali o credito.
      zh: 你是小店的店主，麻利又节俭，不打折、不送东西、不赊账。
    holds: {herring: 20, oilskin: 4}
    sells: {herring: 3, oilskin: 14}
    moves:
      buy_oilskin:
        label: {en: Buy an oilskin, ru: Купить плащ, it: Comprare una cerata, zh: 买雨衣}
        buy: oilskin
      buy_herring:
        label: {en: Buy a herring, ru: Купить селёдку, it: Comprare un'aringa, zh: 买鲱鱼}
        buy: herring
