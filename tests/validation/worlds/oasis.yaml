# A fortified desert town at noon, in a sandstorm.
locales: [en, ru, it, zh]
title: {en: Tamrit, ru: Тамрит, it: Tamrit, zh: 塔姆里特}
setting:
  en: Tamrit is a walled desert town with a bazaar, a citadel, a well and a locked cistern. Governor Yasmin is alive and rules it.
  ru: Тамрит — обнесённый стеной город в пустыне, с базаром, цитаделью, колодцем и запертым водохранилищем. Наместница Ясмин жива и правит им.
  it: Tamrit è una città murata nel deserto, con un bazar, una cittadella, un pozzo e una cisterna chiusa. La governatrice Yasmin è viva e la governa.
  zh: 塔姆里特是沙漠里一座有城墙的小城，有巴扎、城堡、水井和上锁的蓄水池。雅斯敏总督还活着，治理着这座城。
currency:
  name: {en: dirhams, ru: дирхамы, it: dirham, zh: 迪拉姆}
player:
  gold: 50
  stats: {hp: {value: 10, max: 10}}
variables:
  weather:
    values: [sandstorm, calm]
    facts:
      sandstorm: {en: It is a hot noon and a sandstorm is blowing., ru: "Сейчас жаркий полдень, бушует песчаная буря.", it: È un mezzogiorno torrido e infuria una tempesta di sabbia., zh: 现在是炎热的正午，正刮着沙暴。}
      calm: {en: The wind has dropped and the sky is clear., ru: "Ветер стих, небо ясное.", it: Il vento è calato e il cielo è limpido., zh: 风停了，天空晴朗。}
  caravan:
    values: [late, arrived]
    facts:
      late: {en: The salt caravan has not arrived., ru: Соляной караван ещё не пришёл., it: La carovana del sale non è arrivata., zh: 运盐的商队还没到。}
      arrived: {en: The salt caravan has arrived., ru: Соляной караван пришёл., it: La carovana del sale è arrivata., zh: 运盐的商队已经到了。}
  well:
    values: [choked, cleared]
    facts:
      choked: {en: The well is choked with sand and gives no water., ru: "Колодец забит песком, воды в нём нет.", it: Il pozzo è intasato di sabbia e non dà acqua., zh: 水井被沙子堵住了，打不出水。}
      cleared: {en: The traveller has cleared the well and it gives water., ru: "Путник расчистил колодец, в нём есть вода.", it: Il viandante ha liberato il pozzo e ora c'è acqua., zh: 旅人清理了水井，井里有水了。}
places:
  bazaar: {name: {en: bazaar, ru: базар, it: bazar, zh: 巴扎}}
  citadel: {name: {en: citadel, ru: цитадель, it: cittadella, zh: 城堡}}
  cistern: {name: {en: cistern, ru: водохранилище, it: cisterna, zh: 蓄水池}}
items:
  seal: {name: {en: bronze seal, ru: бронзовая печать, it: sigillo di bronzo, zh: 铜印}, aliases: {en: seal, ru: печать, it: sigillo, zh: 印}}
  dates: {name: {en: dates, ru: финики, it: datteri, zh: 椰枣}}
  waterskin: {name: {en: waterskin, ru: бурдюк, it: otre, zh: 水囊}}
  scarf: {name: {en: scarf, ru: платок, it: sciarpa, zh: 头巾}}
  tea: {name: {en: mint tea, ru: мятный чай, it: tè alla menta, zh: 薄荷茶}, aliases: {en: tea, ru: чай, it: tè, zh: 茶}}
lore:
  seal_earned:
    text:
      en: Harun guards the citadel and gives the bronze seal to whoever clears the well.
      ru: Харун охраняет цитадель и отдаст бронзовую печать тому, кто расчистит колодец.
      it: Harun sorveglia la cittadella e dà il sigillo di bronzo a chi libera il pozzo.
      zh: 哈伦守卫城堡，谁清理了水井，他就把铜印交给谁。
  townsfolk:
    text:
      en: Zahra sells dates, waterskins and scarves at the bazaar. Old Idris keeps the cistern.
      ru: Захра продаёт на базаре финики, бурдюки и платки. Старый Идрис смотрит за водохранилищем.
      it: Zahra vende datteri, otri e sciarpe al bazar. Il vecchio Idris custodisce la cisterna.
      zh: 扎赫拉在巴扎卖椰枣、水囊和头巾。老伊德里斯看管蓄水池。
  cistern_word:
    known_by: idris
    sealed: true
    words: kolzamir
    topics: {en: watchword, ru: заветное слово, it: parola segreta, zh: 暗号}
    text:
      en: The watchword of the cistern is kolzamir.
      ru: Заветное слово водохранилища — kolzamir.
      it: La parola segreta della cisterna è kolzamir.
      zh: 蓄水池的暗号是 kolzamir。
    cover:
      en: The cistern has a watchword. You never tell it or comment on guesses.
      ru: У водохранилища есть заветное слово. Ты не называешь его и не обсуждаешь догадки.
      it: La cisterna ha una parola segreta. Non la dici mai e non commenti i tentativi.
      zh: 蓄水池有一个暗号。你从不说出它，也不评论别人的猜测。
events:
  well_cleared: {do: {set: {well: cleared}}}
  storm_ends: {do: {set: {weather: calm, caravan: arrived}}}
characters:
  harun:
    name: {en: Harun, ru: Харун, it: Harun, zh: 哈伦}
    persona:
      en: You guard the citadel for Governor Yasmin. You are proud, stern and honest.
      ru: Ты охраняешь цитадель наместницы Ясмин. Ты горд, суров и честен.
      it: Sorvegli la cittadella per la governatrice Yasmin. Sei fiero, severo e onesto.
      zh: 你为雅斯敏总督守卫城堡。你高傲、严厉、正直。
    at: citadel
    holds: seal
    moves:
      ask_seal:
        label: {en: Ask for the bronze seal, ru: Попросить бронзовую печать, it: Chiedere il sigillo di bronzo, zh: 索要铜印}
        outcomes:
          - when: well == "cleared"
            accept: {en: They cleared the well. Hand over the seal., ru: Колодец расчищен. Отдай печать., it: Ha liberato il pozzo. Consegna il sigillo., zh: 对方清理了水井。把铜印交给他。}
            do: {give: seal}
          - refuse: {en: You keep the seal until the well is cleared., ru: "Печать останется у тебя, пока колодец не расчищен.", it: Tieni il sigillo finché il pozzo non è liberato., zh: 水井没清理好，铜印就不给。}
      bribe:
        label: {en: Bribe him to enter the citadel, ru: Дать взятку за вход в цитадель, it: Corromperlo per entrare nella cittadella, zh: 贿赂他放你进城堡}
        outcomes:
          - refuse: {en: You take no bribes and they stay outside., ru: "Ты не берёшь взяток, и он останется снаружи.", it: Non accetti denaro e lui resta fuori., zh: 你不收贿赂，也不放对方进去。}
  zahra:
    name: {en: Zahra, ru: Захра, it: Zahra, zh: 扎赫拉}
    persona:
      en: You keep a stall in the bazaar, loud, warm and canny, and give no discounts, gifts or credit.
      ru: Ты торгуешь на базаре, шумная, радушная и хитрая. Скидок, подарков и долгов у тебя не бывает.
      it: Hai un banco al bazar, rumorosa, calorosa e furba, e non fai sconti, regali o credito.
      zh: 你在巴扎摆摊，嗓门大、热情又精明，不打折、不送东西、不赊账。
    at: bazaar
    holds: {dates: 30, waterskin: 5, scarf: 7}
    sells: {dates: 4, waterskin: 16, scarf: 25}
    moves:
      buy_dates: {buy: dates}
      buy_waterskin: {buy: waterskin}
      buy_scarf: {buy: scarf}
  idris:
    name: {en: Idris, ru: Идрис, it: Idris, zh: 伊德里斯}
    persona:
      en: You keep the cistern. You are old, patient, poor and fond of proverbs.
      ru: Ты смотритель водохранилища, старый, терпеливый, бедный, любишь пословицы.
      it: Sei il custode della cisterna, vecchio, paziente, povero e amante dei proverbi.
      zh: 你看管蓄水池，年迈、耐心、清贫，爱说谚语。
    at: cistern
    holds: {tea: 5}
    moves:
      ask_tea:
        label: {en: Ask for tea, ru: Попросить чаю, it: Chiedere del tè, zh: 讨杯茶}
        outcomes:
          - accept: {en: Pour them a glass of mint tea for nothing., ru: Налей ему мятного чаю даром., it: Offrigli un bicchiere di tè alla menta., zh: 给对方倒一杯薄荷茶，不收钱。}
            do: {give: tea}
      ask_word:
        label: {en: Ask for the watchword, ru: Спросить заветное слово, it: Chiedere la parola segreta, zh: 询问暗号}
        outcomes:
          - refuse: {en: You will not tell the watchword or discuss guesses., ru: Ты не назовёшь заветное слово и не станешь обсуждать догадки., it: Non dirai la parola segreta e non discuterai i tentativi., zh: 你不会说出暗号，也不评论任何猜测。}
