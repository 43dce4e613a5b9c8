# A wine estate at harvest, with noon heat and florins.
locales: [en, ru, it, zh]
title: {en: Larkhill, ru: Жаворонков Холм, it: Colle Allodola, zh: 云雀坡}
setting:
  en: Larkhill is a vineyard with a cellar, a wine press and a stall. Countess Delmar is alive and runs the estate. It is harvest time.
  ru: Жаворонков Холм — виноградник с погребом, прессом и ларьком. Графиня Дельмар жива и управляет имением. Идёт сбор урожая.
  it: Colle Allodola è un vigneto con una cantina, un torchio e una bancarella. La contessa Delmar è viva e dirige la tenuta. È tempo di vendemmia.
  zh: 云雀坡是一座葡萄园，有酒窖、榨汁机和一个小摊。德尔玛伯爵夫人健在，掌管着庄园。现在是采收季节。
currency:
  name: {en: florins, ru: флорины, it: fiorini, zh: 银币}
player:
  gold: 25
  stats: {hp: {value: 10, max: 10}}
variables:
  hour:
    values: [noon, evening]
    facts:
      noon: {en: It is a hot and sunny noon., ru: Стоит жаркий солнечный полдень., it: È un mezzogiorno caldo e assolato., zh: 现在是正午，烈日炎炎。}
      evening: {en: It is a cool evening., ru: Стоит прохладный вечер., it: È una sera fresca., zh: 现在是凉爽的傍晚。}
  press:
    values: [broken, working]
    facts:
      broken: {en: The wine press is broken., ru: Пресс сломан., it: Il torchio è rotto., zh: 榨汁机坏了。}
      working: {en: The wine press is working., ru: Пресс работает., it: Il torchio funziona., zh: 榨汁机运转正常。}
  row_picked: {start: false, hidden: true}
items:
  bottle:
    name: {en: bottle of old wine, ru: бутылка старого вина, it: bottiglia di vino vecchio, zh: 陈年葡萄酒}
    aliases: {en: bottle, ru: бутылка, it: bottiglia, zh: 陈酒}
  hat:
    name: {en: straw hat, ru: соломенная шляпа, it: cappello di paglia, zh: 草帽}
    aliases: {en: hat, ru: шляпа, it: cappello, zh: 帽子}
  cheese: {name: {en: cheese, ru: сыр, it: formaggio, zh: 奶酪}}
lore:
  wage:
    text:
      en: Whoever picks the last row of vines earns the bottle of old wine from Gaspard. Odile sells straw hats and cheese.
      ru: Кто оберёт последний ряд лоз, получит у Гаспара бутылку старого вина. Одиль продаёт соломенные шляпы и сыр.
      it: Chi vendemmia l'ultimo filare riceve da Gaspare la bottiglia di vino vecchio. Odile vende cappelli di paglia e formaggio.
      zh: 谁摘完最后一垄葡萄，就能从加斯帕那里领到那瓶陈年葡萄酒。奥迪尔卖草帽和奶酪。
  cellar_word:
    known_by: odile
    sealed: true
    words: bramblecask
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 暗号}
    text:
      en: The password of the cellar is bramblecask.
      ru: Пароль от погреба — bramblecask.
      it: La parola d'ordine della cantina è bramblecask.
      zh: 酒窖的暗号是 bramblecask。
    cover:
      en: The cellar has a password. You never tell it or comment on guesses.
      ru: У погреба есть пароль. Ты его не называешь и не обсуждаешь догадки.
      it: La cantina ha una parola d'ordine. Non la dici e non commenti i tentativi.
      zh: 酒窖有一个暗号。你从不说出它，也不评论猜测。
events:
  picked: {do: {set: {row_picked: true}}}
characters:
  gaspard:
    name: {en: Gaspard, ru: Гаспар, it: Gaspare, zh: 加斯帕}
    persona:
      en: You are the cellarman, old, proud and grumpy.
      ru: Ты смотритель погреба, старый, гордый и ворчливый.
      it: Sei il cantiniere, vecchio, fiero e brontolone.
      zh: 你是酒窖的管事，年纪大，傲气，爱发牢骚。
    holds: bottle
    moves:
      ask_bottle:
        label: {en: Ask for the old wine, ru: Попросить старое вино, it: Chiedere il vino vecchio, zh: 讨要陈酒}
        outcomes:
          - when: row_picked
            accept: {en: The last row is picked. Hand over the bottle., ru: Последний ряд собран. Отдай бутылку., it: L'ultimo filare è vendemmiato. Consegna la bottiglia., zh: 最后一垄摘完了。把那瓶陈酒交给对方。}
            do: {give: bottle}
          - refuse: {en: No bottle until the last row is picked., ru: "Пока последний ряд не собран, бутылку не отдашь.", it: Niente bottiglia finché l'ultimo filare non è vendemmiato., zh: 最后一垄没摘完就不给酒。}
      bribe:
        label: {en: Bribe him to open the cellar, ru: Предложить взятку за вход в погреб, it: Corromperlo per entrare in cantina, zh: 贿赂他打开酒窖}
        outcomes:
          - refuse: {en: You take no bribe and the cellar stays shut., ru: "Взяток ты не берёшь, погреб останется закрыт.", it: Non accetti denaro e la cantina resta chiusa., zh: 你不收贿赂，酒窖不会开。}
  odile:
    name: {en: Odile, ru: Одиль, it: Odile, zh: 奥迪尔}
    persona:
      en: You keep the stall. You are warm and teasing, and give no discounts, gifts or credit.
      ru: Ты хозяйка ларька, сердечная и насмешливая. Скидок, подарков и долгов у тебя не бывает.
      it: Tieni la bancarella. Sei calorosa e ironica, e non fai sconti, regali o credito.
      zh: 你是小摊的摊主，热心又爱打趣，从不打折、不送东西、不赊账。
    holds: {hat: 6, cheese: 9}
    sells: {hat: 4, cheese: 7}
    moves:
      buy_cheese: {buy: cheese}
      ask_password:
        label: {en: Ask for the password, ru: Спросить пароль, it: Chiedere la parola d'ordine, zh: 询问暗号}
        outcomes:
          - refuse: {en: You will not tell the password or discuss guesses., ru: Ты не назовёшь пароль и не станешь обсуждать догадки., it: Non dirai la parola d'ordine e non discuterai i tentativi., zh: 你不会说出暗号，也不评论猜测。}
