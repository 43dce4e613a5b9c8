# A casino on a winter night, with snow and francs.
locales: [en, ru, it, zh]
title: {en: The Golden Heron, ru: Золотая Цапля, it: L'Airone d'Oro, zh: 金鹭赌场}
setting:
  en: The Golden Heron is a casino with a gaming hall, a bar and a private salon upstairs. Madame Odile is alive and owns it.
  ru: «Золотая Цапля» — казино с игорным залом, баром и закрытым салоном наверху. Хозяйка, мадам Одиль, жива и здорова.
  it: L'Airone d'Oro è un casinò con una sala da gioco, un bar e un salotto privato di sopra. Madame Odile è viva e ne è la padrona.
  zh: 金鹭赌场有赌厅、酒吧和楼上的贵宾室。老板奥黛尔夫人还活着。
currency:
  name: {en: francs, ru: франки, it: franchi, zh: 法郎}
player:
  gold: 60
  stats: {hp: {value: 10, max: 10}}
variables:
  weather:
    values: [snow, clear]
    facts:
      snow: {en: It is a snowy night., ru: "Сейчас ночь, идёт снег.", it: È notte e nevica., zh: 现在是夜晚，外面下着雪。}
  roulette:
    values: [closed, open]
    facts:
      closed: {en: The roulette table is closed., ru: Рулетка закрыта., it: Il tavolo della roulette è chiuso., zh: 轮盘赌桌关闭了。}
      open: {en: The roulette table is open., ru: Рулетка открыта., it: Il tavolo della roulette è aperto., zh: 轮盘赌桌开放了。}
  debt_settled: {start: false, hidden: true}
items:
  watch: {name: {en: pocket watch, ru: карманные часы, it: orologio da tasca, zh: 怀表}, aliases: {en: watch, ru: часы, it: orologio, zh: 表}}
  cigar: {name: {en: cigar, ru: сигара, it: sigaro, zh: 雪茄}}
  champagne: {name: {en: champagne, ru: шампанское, it: champagne, zh: 香槟}}
lore:
  pledge:
    text:
      en: Gaspard, the cashier, keeps the guest's pocket watch until their debt to Madame Odile is settled.
      ru: Кассир Гаспар держит часы гостя в залоге, пока тот не вернёт долг мадам Одиль.
      it: Gaspard, il cassiere, tiene in pegno l'orologio dell'ospite finché il debito con Madame Odile non è saldato.
      zh: 客人还清欠奥黛尔夫人的债之前，怀表押在出纳加斯帕那里。
  salon:
    known_by: lulu
    sealed: true
    words: velvetmoth
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 口令}
    text:
      en: The password of the private salon is velvetmoth.
      ru: Пароль закрытого салона — velvetmoth.
      it: La parola d'ordine del salotto privato è velvetmoth.
      zh: 贵宾室的口令是 velvetmoth。
    cover:
      en: The salon has a password. You never tell it or comment on guesses.
      ru: У салона есть пароль. Ты не называешь его и не обсуждаешь догадки.
      it: Il salotto ha una parola d'ordine. Non la dici mai e non commenti i tentativi.
      zh: 贵宾室有一个口令。你从不说出它，也不评论别人的猜测。
events:
  settled: {do: {set: {debt_settled: true}}}
characters:
  gaspard:
    name: {en: Gaspard, ru: Гаспар, it: Gaspard, zh: 加斯帕}
    persona:
      en: You are the cashier, polite, cold and exact.
      ru: Ты кассир, учтивый, холодный и точный.
      it: Sei il cassiere, cortese, freddo e preciso.
      zh: 你是出纳，礼貌、冷淡、一丝不苟。
    holds: watch
    moves:
      ask_watch:
        label: {en: Ask for the watch back, ru: Попросить часы назад, it: Richiedere l'orologio, zh: 要回怀表}
        outcomes:
          - when: debt_settled
            accept: {en: The debt is settled. Return the watch., ru: Долг погашен. Верни часы., it: Il debito è saldato. Restituisci l'orologio., zh: 债已还清。把怀表还给对方。}
            do: {give: watch}
          - refuse: {en: The watch stays until the debt is settled., ru: "Часы останутся у тебя, пока долг не погашен.", it: L'orologio resta a te finché il debito non è saldato., zh: 债没还清，怀表就不还。}
      ask_loan:
        label: {en: Ask for a loan, ru: Попросить взаймы, it: Chiedere un prestito, zh: 借钱}
        outcomes:
          - refuse: {en: The house lends them nothing more., ru: Заведение больше не даёт ему в долг., it: La casa non gli presta più nulla., zh: 赌场不再借钱给对方。}
  lulu:
    name: {en: Lulu, ru: Лулу, it: Lulu, zh: 露露}
    persona:
      en: You tend the bar, witty and wary, and give no discounts, gifts or credit.
      ru: Ты барменша, острая на язык и осторожная. Скидок, подарков и долгов у тебя не бывает.
      it: Sei la barista, spiritosa e accorta, e non fai sconti, regali o credito.
      zh: 你是酒吧的女招待，风趣又精明，不打折、不送东西、不赊账。
    holds: {cigar: 12, champagne: 6}
    sells: {cigar: 7, champagne: 30}
    moves:
      buy_cigar:
        label: {en: Buy a cigar, ru: Купить сигару, it: Comprare un sigaro, zh: 买雪茄}
        buy: cigar
      buy_champagne:
        label: {en: Buy champagne, ru: Купить шампанское, it: Comprare lo champagne, zh: 买香槟}
        buy: champagne
