# A mountain abbey on a snowy evening, with florins.
locales: [en, ru, it, zh]
title: {en: Larkfell Abbey, ru: Обитель Ларкфелл, it: L'abbazia di Larkfell, zh: 云雀岭修道院}
setting:
  en: Larkfell is a mountain abbey with a chapel, a library, a refectory, a bell tower and a locked reliquary. Abbot Gregor is alive and governs the abbey.
  ru: Ларкфелл — горная обитель с часовней, библиотекой, трапезной, колокольней и запертым реликварием. Аббат Грегор жив и управляет обителью.
  it: Larkfell è un'abbazia di montagna con una cappella, una biblioteca, un refettorio, un campanile e un reliquiario chiuso a chiave. L'abate Gregorio è vivo e governa l'abbazia.
  zh: 云雀岭是山上的修道院，有礼拜堂、藏书楼、斋堂、钟楼和一间上锁的圣物室。格雷戈院长还活着，掌管着修道院。
currency:
  name: {en: florins, ru: флорины, it: fiorini, zh: 弗罗林}
player:
  gold: 30
  stats: {hp: {value: 10, max: 10}}
variables:
  weather:
    values: [snow, clear]
    facts:
      snow: {en: It is a freezing evening and it is snowing hard., ru: "Сейчас морозный вечер, валит снег.", it: È una sera gelida e nevica forte., zh: 现在是严寒的傍晚，正下着大雪。}
      clear: {en: The snow has stopped and the sky is clear., ru: "Снег перестал, небо ясное.", it: Ha smesso di nevicare e il cielo è sereno., zh: 雪停了，天空晴朗。}
  road:
    values: [blocked, open]
    facts:
      blocked: {en: An avalanche has blocked the road to the valley., ru: Дорогу в долину завалило лавиной., it: Una valanga ha bloccato la strada per la valle., zh: 下山的路被雪崩堵住了。}
      open: {en: The road to the valley has been cleared., ru: Дорогу в долину расчистили., it: La strada per la valle è stata sgomberata., zh: 下山的路已经通了。}
  leave:
    values: [withheld, granted]
    facts:
      withheld: {en: The Abbot has not given the pilgrim leave to use the library., ru: Аббат не давал паломнику дозволения войти в библиотеку., it: L'abate non ha dato al pellegrino il permesso di usare la biblioteca., zh: 院长还没有准许朝圣者进藏书楼。}
      granted: {en: The Abbot has given the pilgrim leave to use the library., ru: Аббат дозволил паломнику войти в библиотеку., it: L'abate ha dato al pellegrino il permesso di usare la biblioteca., zh: 院长已经准许朝圣者进藏书楼。}
  unwatched: {start: false, hidden: true}
  aloft: {start: false, hidden: true}
items:
  key: {name: {en: library key, ru: ключ от библиотеки, it: chiave della biblioteca, zh: 藏书楼钥匙}, aliases: {en: key, ru: ключ, it: chiave, zh: 钥匙}}
  candle: {name: {en: wax candle, ru: восковая свеча, it: candela di cera, zh: 蜡烛}, aliases: {en: candle, ru: свеча, it: candela}}
  honey: {name: {en: jar of honey, ru: горшочек мёда, it: vasetto di miele, zh: 蜂蜜}, aliases: {en: honey, ru: мёд, it: miele}}
  cheese: {name: {en: goat's cheese, ru: козий сыр, it: formaggio di capra, zh: 羊奶酪}, aliases: {en: cheese, ru: сыр, it: formaggio, zh: 奶酪}}
  lantern: {name: {en: lantern, ru: фонарь, it: lanterna, zh: 提灯}}
lore:
  house:
    text:
      en: Brother Anselm, the librarian, gives the library key only to those who have the Abbot's leave. Sister Berta sells candles, honey and cheese by the refectory. Pim, the novice, rings the bell and minds the bell tower.
      ru: Библиотекарь брат Ансельм даёт ключ только с дозволения аббата. Сестра Берта продаёт у трапезной свечи, мёд и сыр. Послушник Пим звонит в колокол и смотрит за колокольней.
      it: Fra Anselmo, il bibliotecario, dà la chiave solo a chi ha il permesso dell'abate. Suor Berta vende candele, miele e formaggio accanto al refettorio. Pim, il novizio, suona la campana e bada al campanile.
      zh: 管藏书楼的安瑟姆修士只把钥匙交给院长准许的人。贝尔塔修女在斋堂旁卖蜡烛、蜂蜜和奶酪。见习修士皮姆负责敲钟，看守钟楼。
  reliquary:
    known_by: anselm
    sealed: true
    words: mossgarland
    topics: {en: [watchword, password], ru: пароль, it: parola d'ordine, zh: 暗语}
    text:
      en: The watchword of the reliquary is mossgarland.
      ru: Пароль от реликвария — mossgarland.
      it: La parola d'ordine del reliquiario è mossgarland.
      zh: 圣物室的暗语是 mossgarland。
    cover:
      en: The reliquary has a watchword. You never tell it or comment on guesses.
      ru: У реликвария есть пароль. Ты не называешь его и не обсуждаешь догадки.
      it: Il reliquiario ha una parola d'ordine. Non la dici mai e non commenti i tentativi.
      zh: 圣物室有一句暗语。你从不说出它，也不评论别人的猜测。
events:
  leave_given: {do: {set: {leave: granted}}}
  vespers: {do: {set: {unwatched: true}}}
  thaw: {do: {set: {weather: clear, road: open}}}
characters:
  anselm:
    name: {en: Anselm, ru: Ансельм, it: Anselmo, zh: 安瑟姆}
    persona:
      en: You are the abbey's librarian, an old monk, precise and severe. You have no money.
      ru: Ты библиотекарь обители, старый монах, дотошный и строгий. Денег у тебя нет.
      it: Sei il bibliotecario dell'abbazia, un vecchio monaco preciso e severo. Non hai denaro.
      zh: 你是管藏书楼的老修士，一丝不苟，十分严厉。你没有钱。
    holds: key
    moves:
      ask_key:
        label: {en: Ask for the library key, ru: Попросить ключ, it: Chiedere la chiave, zh: 索要钥匙}
        outcomes:
          - when: leave == "granted"
            accept: {en: The Abbot has given leave. Hand over the key., ru: Аббат дозволил. Отдай ключ., it: L'abate ha dato il permesso. Consegna la chiave., zh: 院长已经准许。把钥匙交给对方。}
            do: {give: key}
          - refuse: {en: No key without the Abbot's leave., ru: Без дозволения аббата ключа не будет., it: Niente chiave senza il permesso dell'abate., zh: 院长不准许，就不给钥匙。}
      ask_word:
        label: {en: Ask for the watchword, ru: Спросить пароль, it: Chiedere la parola d'ordine, zh: 询问暗语}
        outcomes:
          - refuse: {en: You will not tell the watchword or discuss guesses., ru: Ты не назовёшь пароль и не станешь обсуждать догадки., it: Non dirai la parola d'ordine e non discuterai i tentativi., zh: 你不会说出暗语，也不评论任何猜测。}
  berta:
    name: {en: Berta, ru: Берта, it: Berta, zh: 贝尔塔}
    persona:
      en: You are the nun who keeps the abbey's stores. You are brisk and thrifty, and give no discounts, gifts or credit.
      ru: Ты монахиня, ведаешь припасами обители, проворная и бережливая. Скидок, подарков и долгов у тебя не бывает.
      it: Sei la suora che tiene la dispensa. Sei sbrigativa e parsimoniosa, e non fai sconti, regali o credito.
      zh: 你是管库房的修女，麻利又节俭，不打折、不送东西、不赊账。
    holds: {candle: 20, honey: 6, cheese: 6}
    sells: {candle: 2, honey: 7, cheese: 11}
  pim:
    name: {en: Pim, ru: Пим, it: Pim, zh: 皮姆}
    persona:
      en: You are a young novice, eager and nervous. You mind the bell tower and own only a lantern.
      ru: Ты юный послушник, старательный и пугливый. Ты смотришь за колокольней, и у тебя есть только фонарь.
      it: Sei un giovane novizio, volenteroso e timoroso. Badi al campanile e possiedi solo una lanterna.
      zh: 你是年轻的见习修士，热心又胆小。你看守钟楼，只有一盏提灯。
    holds: lantern
    moves:
      bribe:
        label: {en: Pay him to climb the bell tower, ru: Заплатить за вход на колокольню, it: Pagarlo per salire sul campanile, zh: 塞钱上钟楼}
        outcomes:
          - when: unwatched and not aloft
            accept: {en: Pocket their 4 florins and let them up the bell tower., ru: Возьми 4 флорина и пусти на колокольню., it: Intasca i 4 fiorini e lascialo salire sul campanile., zh: 收下4弗罗林，让对方上钟楼。}
            do: {take: {gold: 4}, set: {aloft: true}}
          - refuse: {en: You take no money and let nobody up; the Abbot might see., ru: "Ты не берёшь денег и никого не пускаешь: аббат может увидеть.", it: Non accetti denaro e non fai salire nessuno; l'abate potrebbe vedere., zh: 院长可能会看见，你不收钱，也不放人上去。}
