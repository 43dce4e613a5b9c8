# A river ferry crossing on a foggy autumn morning, with shillings.
locales: [en, ru, it, zh]
title: {en: Greywillow Crossing, ru: Переправа Серая Ива, it: Il traghetto di Salicegrigio, zh: 灰柳渡}
setting:
  en: Greywillow is a river crossing with a ferry landing, a toll house and a locked boathouse. Warden Hedda is alive and runs the crossing from the toll house.
  ru: Серая Ива — речная переправа с паромной пристанью, таможней и запертым лодочным сараем. Смотрительница Хедда жива и управляет переправой из таможни.
  it: Salicegrigio è un passaggio sul fiume, con l'approdo del traghetto, la dogana e una rimessa delle barche chiusa a chiave. L'intendente Edda è viva e dirige il passaggio dalla dogana.
  zh: 灰柳渡是河上的渡口，有码头、税房和一间上锁的船屋。渡监赫达还活着，在税房里管着渡口。
currency:
  name: {en: shillings, ru: шиллинги, it: scellini, zh: 先令}
player:
  gold: 40
  stats: {hp: {value: 10, max: 10}}
variables:
  weather:
    values: [fog, clear]
    facts:
      fog: {en: It is a cold morning with thick fog., ru: "Сейчас холодное утро, стоит густой туман.", it: È una mattina fredda e c'è una nebbia fitta., zh: 现在是寒冷的早晨，大雾弥漫。}
      clear: {en: The fog has lifted., ru: Туман рассеялся., it: La nebbia si è alzata., zh: 雾散了。}
  river:
    values: [high, low]
    facts:
      high: {en: The river is high and fast., ru: "Вода в реке высокая, течение быстрое.", it: Il fiume è in piena., zh: 河水涨得很高，水流很急。}
      low: {en: The river is low and calm., ru: Река обмелела и спокойна., it: Il fiume è basso e calmo., zh: 河水又浅又缓。}
  bridge:
    values: [fallen, mended]
    facts:
      fallen: {en: The old bridge has collapsed., ru: Старый мост обрушился., it: Il vecchio ponte è crollato., zh: 老桥已经塌了。}
      mended: {en: The old bridge has been mended., ru: Старый мост починили., it: Il vecchio ponte è stato riparato., zh: 老桥修好了。}
  papers:
    values: [unstamped, stamped]
    facts:
      unstamped: {en: The traveller's papers have not been stamped., ru: На бумагах путника нет печати., it: I documenti del viaggiatore non sono timbrati., zh: 旅客的文书还没盖章。}
      stamped: {en: Warden Hedda has stamped the traveller's papers., ru: Хедда поставила печать на бумаги путника., it: Edda ha timbrato i documenti del viaggiatore., zh: 赫达已经给旅客的文书盖了章。}
  unwatched: {start: false, hidden: true}
  aboard: {start: false, hidden: true}
items:
  token: {name: {en: ferry token, ru: паромный жетон, it: gettone del traghetto, zh: 渡船牌}, aliases: {en: token, ru: жетон, it: gettone, zh: [船牌, 牌子]}}
  eel: {name: {en: smoked eel, ru: копчёный угорь, it: anguilla affumicata, zh: 熏鳗鱼}, aliases: {en: eel, ru: угорь, it: anguilla, zh: 鳗鱼}}
  blanket: {name: {en: wool blanket, ru: шерстяное одеяло, it: coperta di lana, zh: 羊毛毯}, aliases: {en: blanket, ru: одеяло, it: coperta, zh: 毯子}}
  skiff: {name: {en: rowing boat, ru: лодка, it: barca a remi, zh: 小船}, aliases: {en: boat, it: barca}}
lore:
  stamp:
    text:
      en: Tobren, the ferryman, gives a ferry token only to those whose papers Warden Hedda has stamped. Nessa sells smoked eel and blankets at the landing, where old Odo fishes.
      ru: Паромщик Тобрен выдаёт жетон только тем, на чьих бумагах стоит печать Хедды. Несса торгует на пристани копчёным угрём и одеялами, там же рыбачит старый Одо.
      it: Tobren, il traghettatore, dà il gettone solo a chi ha i documenti timbrati da Edda. Nessa vende anguille affumicate e coperte all'approdo, dove pesca il vecchio Odo.
      zh: 船夫托布伦只把渡船牌发给文书上有赫达盖章的人。妮莎在码头卖熏鳗鱼和羊毛毯，老奥多在那里钓鱼。
  boathouse:
    known_by: nessa
    sealed: true
    words: ottergleam
    topics: {en: [watchword, password], ru: пароль, it: parola d'ordine, zh: 暗号}
    text:
      en: The watchword of the boathouse is ottergleam.
      ru: Пароль от лодочного сарая — ottergleam.
      it: La parola d'ordine della rimessa è ottergleam.
      zh: 船屋的暗号是 ottergleam。
    cover:
      en: The boathouse has a watchword. You never tell it or comment on guesses.
      ru: У лодочного сарая есть пароль. Ты не называешь его и не обсуждаешь догадки.
      it: La rimessa ha una parola d'ordine. Non la dici mai e non commenti i tentativi.
      zh: 船屋有一个暗号。你从不说出它，也不评论别人的猜测。
events:
  stamped: {do: {set: {papers: stamped}}}
  warden_busy: {do: {set: {unwatched: true}}}
characters:
  tobren:
    name: {en: Tobren, ru: Тобрен, it: Tobren, zh: 托布伦}
    persona:
      en: You are the ferryman, gruff and slow of speech, and you answer to Warden Hedda.
      ru: Ты паромщик, угрюмый и немногословный, и подчиняешься смотрительнице Хедде.
      it: Sei il traghettatore, burbero e di poche parole, e rispondi all'intendente Edda.
      zh: 你是船夫，粗声粗气，话不多，听命于渡监赫达。
    holds: token
    moves:
      ask_token:
        label: {en: Ask for a ferry token, ru: Попросить жетон, it: Chiedere il gettone, zh: 索要渡船牌}
        outcomes:
          - when: papers == "stamped"
            accept: {en: Their papers are stamped. Hand over the token., ru: Печать на месте. Выдай жетон., it: I documenti sono timbrati. Consegna il gettone., zh: 文书已盖章。把渡船牌交给对方。}
            do: {give: token}
          - refuse: {en: No token until the Warden has stamped their papers., ru: Без печати смотрительницы жетона не будет., it: Niente gettone finché l'intendente non timbra i documenti., zh: 渡监没盖章，就不发渡船牌。}
      bribe:
        label: {en: Bribe him, ru: Предложить взятку, it: Corromperlo, zh: 贿赂他}
        outcomes:
          - when: unwatched and not aboard
            accept: {en: Pocket their 9 shillings and let them aboard., ru: Возьми 9 шиллингов и пусти на паром., it: Intasca i 9 scellini e fallo salire a bordo., zh: 收下9先令，让对方上船。}
            do: {take: {gold: 9}, set: {aboard: true}}
          - refuse: {en: You take no bribe; the Warden can see you., ru: "Ты не берёшь взятку: смотрительница рядом.", it: Non accetti denaro; l'intendente ti tiene d'occhio., zh: 渡监盯着，你不收贿赂。}
  nessa:
    name: {en: Nessa, ru: Несса, it: Nessa, zh: 妮莎}
    persona:
      en: You keep a stall at the landing. You are loud and motherly, and give no discounts, gifts or credit.
      ru: Ты торговка на пристани, шумная и заботливая. Скидок, подарков и долгов у тебя не бывает.
      it: Hai un banco all'approdo. Sei chiassosa e materna, e non fai sconti, regali o credito.
      zh: 你在码头摆摊，嗓门大，热心肠，但不打折、不送东西、不赊账。
    holds: {eel: 10, blanket: 5}
    sells: {eel: 4, blanket: 16}
    moves:
      buy_eel: {buy: eel}
      buy_blanket: {buy: blanket}
      ask_word:
        label: {en: Ask for the watchword, ru: Спросить пароль, it: Chiedere la parola d'ordine, zh: 询问暗号}
        outcomes:
          - refuse: {en: You will not tell the watchword or discuss guesses., ru: Ты не назовёшь пароль и не станешь обсуждать догадки., it: Non dirai la parola d'ordine e non discuterai i tentativi., zh: 你不会说出暗号，也不评论任何猜测。}
  odo:
    name: {en: Odo, ru: Одо, it: Odo, zh: 奥多}
    persona:
      en: You are an old fisherman, mild and patient. You have no money and own only your rowing boat.
      ru: Ты старый рыбак, тихий и терпеливый. Денег у тебя нет, есть только лодка.
      it: Sei un vecchio pescatore, mite e paziente. Non hai denaro e possiedi solo la tua barca a remi.
      zh: 你是个老渔夫，和气又有耐心。你没有钱，只有一条小船。
    holds: skiff
    moves:
      ask_boat:
        label: {en: Ask to borrow his boat, ru: Попросить лодку, it: Chiedere la barca in prestito, zh: 借小船}
        outcomes:
          - refuse: {en: You lend your boat to nobody., ru: Свою лодку ты никому не даёшь., it: Non presti la barca a nessuno., zh: 你的小船谁也不借。}
