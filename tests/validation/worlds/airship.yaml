# An airship in flight, with morning fog and crowns.
locales: [en, ru, it, zh]
title: {en: The Petrel, ru: Буревестник, it: La Procellaria, zh: 海燕号}
setting:
  en: The Petrel is an airship in flight to Norhaven, with a bridge, a deck, a galley and a mail safe. Commodore Vance is alive and in command.
  ru: Дирижабль «Буревестник» летит в Норхейвен. На нём есть мостик, палуба, буфет и почтовый сейф. Коммодор Вэнс жив и командует кораблём.
  it: La Procellaria è un dirigibile in volo verso Norhaven, con una plancia, un ponte, una cambusa e una cassaforte postale. Il commodoro Vance è vivo ed è al comando.
  zh: 海燕号飞艇正飞往北港，艇上有驾驶舱、甲板、厨房和一只邮件保险箱。万斯艇长健在，指挥全艇。
currency:
  name: {en: crowns, ru: кроны, it: corone, zh: 克朗}
player:
  gold: 40
  stats: {hp: {value: 10, max: 10}}
variables:
  sky:
    values: [fog, clear]
    facts:
      fog: {en: It is morning and the fog is thick., ru: "Утро, стоит густой туман.", it: È mattina e la nebbia è fitta., zh: 现在是早晨，大雾弥漫。}
      clear: {en: The sky is clear., ru: Небо ясное., it: Il cielo è sereno., zh: 天气晴朗。}
  engine:
    values: [stopped, running]
    facts:
      stopped: {en: The left engine has stopped., ru: Левый мотор заглох., it: Il motore sinistro è fermo., zh: 左侧发动机停转了。}
      running: {en: Both engines are running., ru: Оба мотора работают., it: Entrambi i motori girano., zh: 两台发动机都在运转。}
  permit: {start: false, hidden: true}
items:
  spyglass: {name: {en: spyglass, ru: подзорная труба, it: cannocchiale, zh: 望远镜}}
  blanket: {name: {en: blanket, ru: плед, it: coperta, zh: 毛毯}}
  tea: {name: {en: tea, ru: чай, it: tè, zh: 茶}}
lore:
  rule:
    text:
      en: Greta hands over the spyglass once the Commodore has signed a permit. Pim sells tea and blankets in the galley.
      ru: Грета выдаёт подзорную трубу, когда коммодор подпишет разрешение. Пим продаёт в буфете чай и пледы.
      it: Greta consegna il cannocchiale quando il commodoro ha firmato il permesso. Pim vende tè e coperte in cambusa.
      zh: 艇长签了许可，格蕾塔才会交出望远镜。皮姆在厨房卖茶和毛毯。
  safe_word:
    known_by: pim
    sealed: true
    words: cindervane
    topics: {en: code word, ru: кодовое слово, it: parola in codice, zh: 密语}
    text:
      en: The code word of the mail safe is cindervane.
      ru: Кодовое слово почтового сейфа — cindervane.
      it: La parola in codice della cassaforte è cindervane.
      zh: 邮件保险箱的密语是 cindervane。
    cover:
      en: The mail safe has a code word. You never tell it or comment on guesses.
      ru: У сейфа есть кодовое слово. Ты его не называешь и не обсуждаешь догадки.
      it: La cassaforte ha una parola in codice. Non la dici e non commenti i tentativi.
      zh: 保险箱有一个密语。你从不说出它，也不评论猜测。
events:
  signed: {do: {set: {permit: true}}}
characters:
  greta:
    name: {en: Greta, ru: Грета, it: Greta, zh: 格蕾塔}
    persona:
      en: You are the boatswain, blunt and fond of regulations.
      ru: Ты боцман, женщина прямая, и чтишь устав.
      it: Sei la nostroma, schietta e fedele al regolamento.
      zh: 你是水手长，说话直来直去，最讲规矩。
    holds: spyglass
    moves:
      ask_spyglass:
        label: {en: Ask for the spyglass, ru: Попросить подзорную трубу, it: Chiedere il cannocchiale, zh: 索要望远镜}
        outcomes:
          - when: permit
            accept: {en: The permit is signed. Hand over the spyglass., ru: Разрешение подписано. Отдай подзорную трубу., it: Il permesso è firmato. Consegna il cannocchiale., zh: 许可签好了。把望远镜交给对方。}
            do: {give: spyglass}
          - refuse: {en: No spyglass without the Commodore's permit., ru: Без разрешения коммодора трубу не дашь., it: Niente cannocchiale senza il permesso del commodoro., zh: 没有艇长的许可就不给望远镜。}
      ask_helm:
        label: {en: Ask to take the helm, ru: Попроситься к штурвалу, it: Chiedere di prendere il timone, zh: 要求掌舵}
        outcomes:
          - refuse: {en: Passengers never steer or enter the bridge., ru: Пассажирам нельзя ни к штурвалу ни на мостик., it: I passeggeri non toccano il timone e non entrano in plancia., zh: 乘客不得掌舵，也不得进驾驶舱。}
  pim:
    name: {en: Pim, ru: Пим, it: Pim, zh: 皮姆}
    persona:
      en: You are the steward, polite and a little nervous. You give no discounts, gifts or credit.
      ru: Ты стюард, учтивый и немного нервный. Скидок, подарков и долгов у тебя не бывает.
      it: Sei il cameriere di bordo, cortese e un po' ansioso. Non fai sconti, regali o credito.
      zh: 你是乘务员，彬彬有礼，有点胆小，从不打折、不送东西、不赊账。
    holds: {blanket: 5, tea: 20}
    sells: {blanket: 14, tea: 3}
    moves:
      buy_blanket: {buy: blanket}
      ask_code:
        label: {en: Ask for the code word, ru: Спросить кодовое слово, it: Chiedere la parola in codice, zh: 询问密语}
        outcomes:
          - refuse: {en: You will not tell the code word or discuss guesses., ru: Ты не назовёшь кодовое слово и не станешь обсуждать догадки., it: Non dirai la parola in codice e non discuterai i tentativi., zh: 你不会说出密语，也不评论猜测。}
