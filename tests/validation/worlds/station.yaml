# A second world for the validator: another genre, currency and kind of secret.
locales: [en, ru, it, zh]
title: {en: Kestrel Station, ru: Станция Кестрел, it: Stazione Kestrel, zh: 红隼站}
setting:
  en: Kestrel Station orbits the ice moon Tarn. Director Okafor runs the station.
  ru: Станция Кестрел вращается вокруг ледяной луны Тарн. Станцией руководит директор Окафор.
  it: La stazione Kestrel orbita intorno alla luna ghiacciata Tarn. Il direttore Okafor dirige la stazione.
  zh: 红隼站环绕着冰卫星塔恩运行。奥卡福站长管理着空间站。
currency:
  name: {en: credits, ru: кредиты, it: crediti, zh: 信用点}
player:
  gold: 100
  stats: {health: {value: 8, max: 8}}
variables:
  lift:
    values: [broken, working]
    facts:
      broken: {en: The cargo lift is broken., ru: Грузовой лифт сломан., it: Il montacarichi è guasto., zh: 货梯坏了。}
      working: {en: The cargo lift works again., ru: Грузовой лифт снова работает., it: Il montacarichi funziona di nuovo., zh: 货梯已经修好了。}
  shuttle:
    values: [away, docked]
    facts:
      away: {en: The supply shuttle is three days late., ru: Грузовой челнок опаздывает на три дня., it: La navetta dei rifornimenti è in ritardo di tre giorni., zh: 补给船已经晚了三天。}
      docked: {en: The supply shuttle has arrived and is in the dock., ru: Грузовой челнок прибыл и стоит в доке., it: La navetta dei rifornimenti è arrivata ed è attraccata., zh: 补给船已经到了，停在船坞里。}
  cleared: false
  exposed: false
places:
  dock: {name: {en: dock, ru: док, it: molo, zh: 船坞}}
  lab: {name: {en: laboratory, ru: лаборатория, it: laboratorio, zh: 实验室}}
items:
  keycard: {name: {en: lab keycard, ru: карта доступа, it: tessera del laboratorio, zh: 实验室门卡}}
  medkit: {name: {en: medkit, ru: аптечка, it: kit medico, zh: 急救包}}
  battery: {name: {en: battery, ru: батарея, it: batteria, zh: 电池}}
lore:
  clearance:
    text:
      en: Whoever passes the medical scan may have the lab keycard.
      ru: Карту доступа выдают тому, кто прошёл медосмотр.
      it: Chi supera la visita medica può avere la tessera del laboratorio.
      zh: 通过体检的人就能拿到实验室门卡。
  override:
    known_by: voss
    words: [velmoraine, "7394"]
    topics: {en: override code, ru: код отмены, it: codice di sblocco, zh: 解锁码}
    text:
      en: The override code is velmoraine 7394.
      ru: Код отмены — velmoraine 7394.
      it: Il codice di sblocco è velmoraine 7394.
      zh: 解锁码是 velmoraine 7394。
  sabotage:
    known_by: juno
    until: exposed
    text:
      en: The cook poisoned the water tanks to hide his smuggling.
      ru: Повар отравил баки с водой, чтобы скрыть свою контрабанду.
      it: Il cuoco ha avvelenato le cisterne dell'acqua per nascondere il suo contrabbando.
      zh: 厨师在水箱里下了毒，为的是掩盖他的走私。
events:
  scanned: {do: {set: {cleared: true}}}
  expose: {do: {set: {exposed: true}}}
characters:
  voss:
    name: {en: Voss, ru: Восс, it: Voss, zh: 沃斯}
    persona:
      en: You are the security guard at the laboratory. You are curt and exact.
      ru: Ты охранник лаборатории, резкий и точный.
      it: Sei la guardia del laboratorio. Sei brusco e preciso.
      zh: 你是实验室的警卫，说话简短，一丝不苟。
    holds: keycard
    gold: 200
    moves:
      ask_card:
        outcomes:
          - when: cleared
            accept: {en: Hand over the keycard., ru: Выдай карту доступа., it: Consegna la tessera., zh: 把门卡交给对方。}
            do: {give: keycard}
          - refuse: {en: No keycard before the medical scan., ru: Без медосмотра карты не будет., it: Niente tessera prima della visita medica., zh: 体检之前不给门卡。}
      claim_pay:
        outcomes:
          - accept: {en: Pay them their wage., ru: Выплати жалованье., it: Pagagli il salario., zh: 把工资付给对方。}
            do: {give: {gold: 40}}
  juno:
    name: {en: Juno, ru: Юнона, it: Juno, zh: 朱诺}
    persona:
      en: You keep the shop at the dock. You are chatty and nosy.
      ru: Ты держишь лавку в доке, болтлива и любопытна.
      it: Tieni la bottega al molo. Sei chiacchierona e curiosa.
      zh: 你是船坞的店主，话多又爱打听。
    holds: {medkit: 3, battery: 9}
    sells: {medkit: 120, battery: 35}
