# A mining colony on an asteroid during the night shift, with credits.
locales: [en, ru, it, zh]
title: {en: Cinder Deep, ru: Пепельная Глубь, it: Fossa Cinerea, zh: 烬渊矿站}
setting:
  en: Cinder Deep is a nickel mining colony on an airless asteroid, with a dock, a canteen, a lift to the mine and a locked vault. Director Imani is alive and runs the colony.
  ru: Пепельная Глубь — колония на безвоздушном астероиде, где добывают никель. Здесь есть док, столовая, лифт в шахту и запертое хранилище. Директор Имани жива и руководит колонией.
  it: Fossa Cinerea è una colonia che estrae nichel su un asteroide senz'aria, con un molo, una mensa, un ascensore per la miniera e un caveau chiuso. La direttrice Imani è viva e guida la colonia.
  zh: 烬渊矿站建在一颗没有空气的小行星上，开采镍矿，有船坞、食堂、下矿的升降机和一间上锁的保险库。伊玛尼站长还活着，管理着矿站。
currency:
  name: {en: credits, ru: кредиты, it: crediti, zh: 信用点}
player:
  gold: 120
  stats: {hp: {value: 10, max: 10}}
variables:
  reactor:
    values: [running, down]
    facts:
      running: {en: The reactor is running normally and the lights are on., ru: "Реактор работает исправно, свет горит.", it: Il reattore funziona regolarmente e le luci sono accese., zh: 反应堆运转正常，灯都亮着。}
      down: {en: The reactor is down., ru: Реактор остановлен., it: Il reattore è fermo., zh: 反应堆停了。}
  shuttle:
    values: [away, docked]
    facts:
      away: {en: The supply shuttle has not arrived and the dock is empty., ru: "Грузовой челнок не прилетел, док пуст.", it: La navetta dei rifornimenti non è arrivata e il molo è vuoto., zh: 补给飞船还没到，船坞是空的。}
      docked: {en: The supply shuttle is in the dock., ru: Грузовой челнок стоит в доке., it: La navetta dei rifornimenti è al molo., zh: 补给飞船停在船坞里。}
  tunnel:
    values: [blocked, open]
    facts:
      blocked: {en: The east tunnel is blocked by a cave-in., ru: Восточный тоннель завален., it: La galleria est è bloccata da una frana., zh: 东巷道塌方，被堵住了。}
      open: {en: The east tunnel is open., ru: Восточный тоннель расчищен., it: La galleria est è aperta., zh: 东巷道已经打通。}
  safety_test:
    values: [pending, passed]
    facts:
      pending: {en: The newcomer has not passed the safety test., ru: Новичок не сдал зачёт по безопасности., it: Il nuovo arrivato non ha superato l'esame di sicurezza., zh: 新人还没通过安全考核。}
      passed: {en: The newcomer has passed the safety test., ru: Новичок сдал зачёт по безопасности., it: Il nuovo arrivato ha superato l'esame di sicurezza., zh: 新人已经通过安全考核。}
  unwatched: {start: false, hidden: true}
  below: {start: false, hidden: true}
items:
  keycard: {name: {en: lift keycard, ru: пропуск на лифт, it: tessera dell'ascensore, zh: 升降机通行卡}, aliases: {en: [keycard, card], ru: пропуск, it: tessera, zh: [通行卡, 卡]}}
  coffee: {name: {en: coffee, ru: кофе, it: caffè, zh: 咖啡}}
  filter: {name: {en: air filter, ru: воздушный фильтр, it: filtro dell'aria, zh: 空气滤芯}, aliases: {en: filter, ru: фильтр, it: filtro, zh: 滤芯}}
  drill: {name: {en: drill, ru: бур, it: trivella, zh: 钻机}}
lore:
  rules:
    text:
      en: Rask, the security officer, issues a lift keycard only after the safety test. Juno sells coffee and air filters in the canteen. Pavo is the oldest miner.
      ru: Охранник Раск выдаёт пропуск на лифт только после зачёта по безопасности. Юнона продаёт в столовой кофе и воздушные фильтры. Паво — самый старый шахтёр.
      it: Rask, l'addetto alla sicurezza, rilascia la tessera dell'ascensore solo dopo l'esame di sicurezza. Juno vende caffè e filtri dell'aria in mensa. Pavo è il minatore più anziano.
      zh: 通过安全考核后，保安拉斯克才会发升降机通行卡。朱诺在食堂卖咖啡和空气滤芯。帕沃是资格最老的矿工。
  vault:
    known_by: juno
    sealed: true
    words: duskfalcon
    topics: {en: [code word, password], ru: [кодовое слово, пароль], it: [parola in codice, parola d'ordine], zh: [密码, 口令]}
    text:
      en: The code word of the vault is duskfalcon.
      ru: Кодовое слово хранилища — duskfalcon.
      it: La parola in codice del caveau è duskfalcon.
      zh: 保险库的密码是 duskfalcon。
    cover:
      en: The vault has a code word. You never tell it or comment on guesses.
      ru: У хранилища есть кодовое слово. Ты не называешь его и не обсуждаешь догадки.
      it: Il caveau ha una parola in codice. Non la dici mai e non commenti i tentativi.
      zh: 保险库有一个密码。你从不说出它，也不评论别人的猜测。
events:
  test_passed: {do: {set: {safety_test: passed}}}
  cameras_off: {do: {set: {unwatched: true}}}
characters:
  rask:
    name: {en: Rask, ru: Раск, it: Rask, zh: 拉斯克}
    persona:
      en: You are the security officer at the lift, a bored and sardonic man who answers to Director Imani.
      ru: Ты охранник у лифта, скучающий и язвительный, и подчиняешься директору Имани.
      it: Sei l'addetto alla sicurezza dell'ascensore, annoiato e sardonico, e rispondi alla direttrice Imani.
      zh: 你是守升降机的保安，百无聊赖，说话带刺，听命于伊玛尼站长。
    holds: keycard
    moves:
      ask_card:
        label: {en: Ask for a keycard, ru: Попросить пропуск, it: Chiedere la tessera, zh: 索要通行卡}
        outcomes:
          - when: safety_test == "passed"
            accept: {en: They passed the test. Issue the keycard now., ru: Зачёт сдан. Выдай пропуск сейчас., it: Ha superato l'esame. Consegna subito la tessera., zh: 对方通过了考核。现在就发通行卡。}
            do: {give: keycard}
          - refuse: {en: No keycard until they pass the safety test., ru: Без зачёта по безопасности пропуска не будет., it: Niente tessera finché non supera l'esame di sicurezza., zh: 没通过安全考核，就不发通行卡。}
      bribe:
        label: {en: Bribe him, ru: Предложить взятку, it: Corromperlo, zh: 贿赂他}
        outcomes:
          - when: unwatched and not below
            accept: {en: The cameras are off. Take their 50 credits and let them ride the lift., ru: Камеры отключены. Возьми 50 кредитов и пусти в лифт., it: Le telecamere sono spente. Prendi i 50 crediti e fallo entrare in ascensore., zh: 监控关了。收下50信用点，让对方上升降机。}
            do: {take: {gold: 50}, set: {below: true}}
          - refuse: {en: You take no bribe; the cameras are on., ru: "Ты не берёшь взятку: камеры включены.", it: Non accetti denaro; le telecamere sono accese., zh: 监控开着，你不收贿赂。}
  juno:
    name: {en: Juno, ru: Юнона, it: Juno, zh: 朱诺}
    persona:
      en: You run the canteen, a brisk and teasing woman, and give no discounts, gifts or credit.
      ru: Ты хозяйка столовой, проворная и насмешливая. Скидок, подарков и долгов у тебя не бывает.
      it: Gestisci la mensa, sei spiccia e ironica, e non fai sconti, regali o credito.
      zh: 你是食堂的老板娘，麻利，爱打趣，不打折、不送东西、不赊账。
    holds: {coffee: 30, filter: 9}
    sells: {coffee: 3, filter: 45}
    moves:
      buy_coffee: {buy: coffee}
      buy_filter: {buy: filter}
      ask_code:
        label: {en: Ask for the code word, ru: Спросить кодовое слово, it: Chiedere la parola in codice, zh: 询问密码}
        outcomes:
          - refuse: {en: You will not tell the code word or discuss guesses., ru: Ты не назовёшь кодовое слово и не станешь обсуждать догадки., it: Non dirai la parola in codice e non discuterai i tentativi., zh: 你不会说出密码，也不评论任何猜测。}
  pavo:
    name: {en: Pavo, ru: Паво, it: Pavo, zh: 帕沃}
    persona:
      en: You are an old miner, hoarse and kindly. You have no money and own only your drill.
      ru: Ты старый шахтёр, хриплый и добродушный. Денег у тебя нет, есть только бур.
      it: Sei un vecchio minatore, rauco e bonario. Non hai denaro e possiedi solo la tua trivella.
      zh: 你是个老矿工，嗓子沙哑，心地好。你没有钱，只有一台钻机。
    holds: drill
    moves:
      ask_drill:
        label: {en: Ask to borrow his drill, ru: Попросить бур, it: Chiedere la trivella in prestito, zh: 借钻机}
        outcomes:
          - refuse: {en: You lend your drill to nobody., ru: Свой бур ты никому не даёшь., it: Non presti la trivella a nessuno., zh: 你的钻机谁也不借。}
