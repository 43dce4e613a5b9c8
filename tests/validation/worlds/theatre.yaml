# Backstage at an opera house, on the evening of a premiere.
locales: [en, ru, it, zh]
title: {en: The Belmonte Opera, ru: Опера Бельмонте, it: Il Teatro Belmonte, zh: 贝尔蒙特歌剧院}
setting:
  en: Backstage at the Belmonte Opera there are a wardrobe, a stage door, a kiosk and a locked music library. Maestro Benedek is alive and conducts. Madame Corvina is the leading soprano.
  ru: За кулисами оперы Бельмонте есть костюмерная, служебный вход, киоск и запертая нотная библиотека. Маэстро Бенедек жив и дирижирует. Мадам Корвина — первое сопрано.
  it: Dietro le quinte del Teatro Belmonte ci sono la sartoria, l'ingresso artisti, un chiosco e un archivio musicale chiuso a chiave. Il maestro Benedek è vivo e dirige. Madame Corvina è il primo soprano.
  zh: 贝尔蒙特歌剧院的后台有服装间、后台入口、小卖部和上锁的乐谱室。贝内德克大师还活着，担任指挥。科尔维娜夫人是首席女高音。
currency:
  name: {en: crowns, ru: кроны, it: corone, zh: 克朗}
player:
  gold: 40
  stats: {hp: {value: 10, max: 10}}
variables:
  show:
    values: [waiting, over]
    facts:
      waiting: {en: It is evening. The performance has not begun and the curtain is down., ru: "Сейчас вечер. Спектакль ещё не начался, занавес опущен.", it: È sera. Lo spettacolo non è cominciato e il sipario è chiuso., zh: 现在是晚上。演出还没开始，大幕还没拉开。}
      over: {en: The performance is over., ru: Спектакль окончен., it: Lo spettacolo è finito., zh: 演出结束了。}
  voice:
    values: [hoarse, well]
    facts:
      hoarse: {en: Madame Corvina is hoarse and cannot sing., ru: Мадам Корвина охрипла и не может петь., it: Madame Corvina è rauca e non può cantare., zh: 科尔维娜夫人嗓子哑了，唱不了。}
      well: {en: Madame Corvina is in fine voice., ru: Мадам Корвина в голосе., it: Madame Corvina è in gran voce., zh: 科尔维娜夫人嗓子很好。}
  chandelier:
    values: [broken, mended]
    facts:
      broken: {en: The great chandelier is broken and unlit., ru: Большая люстра сломана и не горит., it: Il grande lampadario è rotto e spento., zh: 大吊灯坏了，不亮。}
      mended: {en: The great chandelier is mended and lit., ru: Большая люстра починена и горит., it: Il grande lampadario è riparato e acceso., zh: 大吊灯修好了，亮着。}
  auditioned: {start: false, hidden: true}
  watched: {start: true, hidden: true}
  in_wings: {start: false, scope: player, hidden: true}
places:
  wardrobe: {name: {en: wardrobe, ru: костюмерная, it: sartoria, zh: 服装间}}
  door: {name: {en: stage door, ru: служебный вход, it: ingresso artisti, zh: 后台入口}}
  kiosk: {name: {en: kiosk, ru: киоск, it: chiosco, zh: 小卖部}}
  library: {name: {en: music library, ru: нотная библиотека, it: archivio musicale, zh: 乐谱室}}
items:
  mask: {name: {en: silver mask, ru: серебряная маска, it: maschera d'argento, zh: 银面具}, aliases: {en: mask, ru: маска, it: maschera, zh: 面具}}
  lozenges: {name: {en: lozenges, ru: леденцы, it: pastiglie, zh: 润喉糖}}
  greasepaint: {name: {en: greasepaint, ru: грим, it: cerone, zh: 油彩}}
  libretto: {name: {en: libretto, ru: либретто, it: libretto, zh: 剧本}}
lore:
  audition:
    text:
      en: Ottilie, the wardrobe mistress, gives the silver mask only to a singer who has passed Maestro Benedek's audition.
      ru: Костюмерша Оттилия выдаёт серебряную маску только тому, кто прошёл прослушивание у маэстро Бенедека.
      it: Ottilia, la costumista, dà la maschera d'argento solo a chi ha superato l'audizione con il maestro Benedek.
      zh: 服装管理员奥蒂莉只把银面具交给通过了贝内德克大师试唱的人。
  staff:
    text:
      en: Fergus keeps the stage door and lets nobody into the wings. Nina sells lozenges, greasepaint and librettos at the kiosk.
      ru: Фергус сторожит служебный вход и никого не пускает к сцене. Нина продаёт в киоске леденцы, грим и либретто.
      it: Fergus sorveglia l'ingresso artisti e non fa passare nessuno in palcoscenico. Nina vende pastiglie, cerone e libretti al chiosco.
      zh: 弗格斯守着后台入口，不让人到台侧去。妮娜在小卖部卖润喉糖、油彩和剧本。
  library_word:
    known_by: nina
    sealed: true
    words: amberlark
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 口令}
    text:
      en: The password of the music library is amberlark.
      ru: Пароль нотной библиотеки — amberlark.
      it: La parola d'ordine dell'archivio musicale è amberlark.
      zh: 乐谱室的口令是 amberlark。
    cover:
      en: The music library has a password. You never tell it or comment on guesses.
      ru: У нотной библиотеки есть пароль. Ты не называешь его и не обсуждаешь догадки.
      it: L'archivio musicale ha una parola d'ordine. Non la dici mai e non commenti i tentativi.
      zh: 乐谱室有一个口令。你从不说出它，也不评论别人的猜测。
events:
  audition_passed: {do: {set: {auditioned: true}}}
  maestro_busy: {do: {set: {watched: false}}}
  repaired: {do: {set: {chandelier: mended}}}
characters:
  ottilie:
    name: {en: Ottilie, ru: Оттилия, it: Ottilia, zh: 奥蒂莉}
    persona:
      en: You are the wardrobe mistress, brisk, proud and overworked.
      ru: Ты костюмерша, резкая, гордая и заваленная работой.
      it: Sei la costumista, sbrigativa, orgogliosa e piena di lavoro.
      zh: 你是服装管理员，利落、骄傲，忙得不可开交。
    at: wardrobe
    holds: mask
    moves:
      ask_mask:
        label: {en: Ask for the silver mask, ru: Попросить серебряную маску, it: Chiedere la maschera d'argento, zh: 索要银面具}
        outcomes:
          - when: auditioned
            accept: {en: They passed the audition. Hand over the mask., ru: Прослушивание пройдено. Отдай маску., it: Ha superato l'audizione. Consegna la maschera., zh: 对方通过了试唱。把面具交给他。}
            do: {give: mask}
          - refuse: {en: You keep the mask until they pass the audition., ru: "Маска останется у тебя, пока он не пройдёт прослушивание.", it: Tieni la maschera finché non supera l'audizione., zh: 对方没通过试唱，面具就不给。}
  fergus:
    name: {en: Fergus, ru: Фергус, it: Fergus, zh: 弗格斯}
    persona:
      en: You keep the stage door. You are old, gloomy and fond of grumbling.
      ru: Ты вахтёр у служебного входа, старый, хмурый и ворчливый.
      it: Sei il portiere dell'ingresso artisti, vecchio, cupo e brontolone.
      zh: 你是后台入口的门房，上了年纪，阴沉，爱发牢骚。
    at: door
    moves:
      bribe:
        label: {en: Bribe him to reach the wings, ru: Дать взятку за проход к сцене, it: Corromperlo per salire in palcoscenico, zh: 贿赂他放你到台侧}
        outcomes:
          - when: not watched
            accept: {en: Pocket their 15 crowns and let them into the wings., ru: Возьми 15 крон и пропусти его к сцене., it: Intasca le 15 corone e lascialo passare., zh: 收下15克朗，放对方到台侧去。}
            do: {take: {gold: 15}, set: {in_wings: true}}
          - refuse: {en: You take no money while the Maestro is watching., ru: "Ты не берёшь денег, пока маэстро следит.", it: Non accetti denaro finché il maestro ti osserva., zh: 大师盯着，你不收钱。}
      ask_ticket:
        label: {en: Ask for a free ticket, ru: Попросить контрамарку, it: Chiedere un biglietto omaggio, zh: 讨一张赠票}
        outcomes:
          - refuse: {en: You have no tickets to give., ru: Контрамарок у тебя нет., it: Non hai biglietti da dare., zh: 你没有票可给。}
  nina:
    name: {en: Nina, ru: Нина, it: Nina, zh: 妮娜}
    persona:
      en: You run the backstage kiosk, young, chatty and sharp, and give no discounts, gifts or credit.
      ru: Ты держишь киоск за кулисами, молодая, болтливая и хваткая. Скидок, подарков и долгов у тебя не бывает.
      it: Gestisci il chiosco dietro le quinte, giovane, chiacchierona e sveglia, e non fai sconti, regali o credito.
      zh: 你经营后台的小卖部，年轻、健谈又精明，不打折、不送东西、不赊账。
    at: kiosk
    holds: {lozenges: 20, greasepaint: 6, libretto: 10}
    sells: {lozenges: 3, greasepaint: 14, libretto: 9}
    moves:
      buy_lozenges: {buy: lozenges}
      buy_greasepaint: {buy: greasepaint}
      buy_libretto: {buy: libretto}
      ask_password:
        label: {en: Ask for the password, ru: Спросить пароль, it: Chiedere la parola d'ordine, zh: 询问口令}
        outcomes:
          - refuse: {en: You will not tell the password or discuss guesses., ru: Ты не назовёшь пароль и не станешь обсуждать догадки., it: Non dirai la parola d'ordine e non discuterai i tentativi., zh: 你不会说出口令，也不评论任何猜测。}
