locales: [en, ru, it, zh]
title: {en: Hollowmere, ru: Холлоумир, it: Hollowmere, zh: 空湖村}
intro:
  en: Rain falls on Hollowmere. You have come for the crypt, and a guard stands at its gate.
  ru: Над Холлоумиром льёт дождь. Вам нужно в склеп, но у его ворот стоит стражник.
  it: Piove su Hollowmere. Sei qui per la cripta, ma al cancello c'è una guardia.
  zh: 空湖村下着雨。你为墓穴而来，可大门前站着一名守卫。
setting:
  en: The village of Hollowmere has a market, a watchtower and a locked crypt. Captain Orla is alive and commands the watch.
  ru: В деревне Холлоумир есть рынок, сторожевая башня и запертый склеп. Капитан Орла жива и командует стражей.
  it: Il villaggio di Hollowmere ha un mercato, una torre di guardia e una cripta chiusa. Il capitano Orla è viva e comanda la guardia.
  zh: 空湖村有集市、瞭望塔和一座上锁的墓穴。奥拉队长还活着，统领着卫队。

player:
  gold: 20
  stats:
    hp: {value: 10, max: 10}
    might: 3
    stealth: 2
    charm: 1

variables:
  weather:
    values: [rain, clear]
    facts:
      rain: {en: It is raining., ru: Идёт дождь., it: Piove., zh: 正在下雨。}
      clear: {en: The sky is clear., ru: Небо ясное., it: Il cielo è sereno., zh: 天气晴朗。}
  time:
    values: [night, day]
    facts:
      night: {en: It is night., ru: Сейчас ночь., it: È notte., zh: 现在是夜晚。}
      day: {en: It is day., ru: Сейчас день., it: È giorno., zh: 现在是白天。}
  quest_state:
    values: [locked, favor_completed]
    facts:
      favor_completed:
        en: The traveller has done Captain Orla a favour.
        ru: Путник оказал услугу капитану Орле.
        it: Il viandante ha fatto un favore al capitano Orla.
        zh: 旅人已经帮了奥拉队长一个忙。
  player_class:
    values: [traveller, knight, rogue]
    scope: player
    facts:
      knight: {en: The traveller is a knight., ru: Путник — рыцарь., it: Il viandante è un cavaliere., zh: 旅人是个骑士。}
      rogue: {en: The traveller is a rogue., ru: Путник — плут., it: Il viandante è un furfante., zh: 旅人是个盗贼。}
    names:
      rogue: {en: rogue, ru: плут, it: furfante, zh: 盗贼}
  reputation: {min: -10, max: 10, start: 0, scope: player, hidden: true}
  # How closely the Captain watches her guard, in percent.
  risk: {min: 0, max: 100, start: 90, hidden: true}
  inside: {start: false, scope: player, hidden: true}

facts:
  - when: player.hp < 0.2 * player.max_hp
    say:
      en: The traveller is badly wounded.
      ru: Путник тяжело ранен.
      it: Il viandante è gravemente ferito.
      zh: 旅人受了重伤。
  - when: reputation < -3
    say:
      en: The village distrusts the traveller.
      ru: В деревне путнику не доверяют.
      it: Il villaggio diffida del viandante.
      zh: 村里人都不信任这个旅人。

places:
  village:
    name: {en: Hollowmere, ru: Холлоумир, it: Hollowmere, zh: 空湖村}
  market:
    name: {en: market, ru: рынок, it: mercato, zh: 集市}
  watchtower:
    name: {en: watchtower, ru: сторожевая башня, it: torre di guardia, zh: 瞭望塔}
  crypt:
    name: {en: crypt, ru: склеп, it: cripta, zh: 墓穴}
  gate:
    name: {en: crypt gate, ru: ворота склепа, it: cancello della cripta, zh: 墓穴大门}

items:
  quest_key_obsidian:
    name: {en: obsidian key, ru: обсидиановый ключ, it: chiave d'ossidiana, zh: 黑曜石钥匙}
    aliases: {en: key, ru: ключ, it: chiave, zh: 钥匙}
  lamp_oil:
    name: {en: lamp oil, ru: ламповое масло, it: olio da lampada, zh: 灯油}
    aliases: {en: oil, ru: масло, it: olio, zh: 油}
  rope:
    name: {en: rope, ru: верёвка, it: corda, zh: 绳子}

lore:
  gatekeeper:
    known_by: [mira, bryn]
    text:
      en: Aldric guards the crypt gate and holds its obsidian key.
      ru: Олдрик охраняет ворота склепа, обсидиановый ключ у него.
      it: Aldric sorveglia il cancello della cripta e ne tiene la chiave d'ossidiana.
      zh: 奥德里克守着墓穴大门，黑曜石钥匙在他手里。
    links: [favour]
  favour:
    known_by: [aldric, bryn]
    text:
      en: Doing the Captain a favour earns the key. Bryn, the night watchman, knows what she needs.
      ru: Ключ дают тому, кто окажет капитану услугу. Ночной сторож Брин знает, что ей нужно.
      it: Chi fa un favore al capitano si guadagna la chiave. Bryn, la sentinella notturna, sa cosa le serve.
      zh: 帮队长一个忙就能得到钥匙。守夜人布林知道她需要什么。
    links: [beacon]
  beacon:
    known_by: bryn
    text:
      en: The Captain wants the watchtower beacon kept full of lamp oil. Mira sells oil at the market.
      ru: Капитан хочет, чтобы в фонаре на башне всегда было масло. Масло продаёт Мира на рынке.
      it: Il capitano vuole la lanterna della torre sempre piena d'olio. Mira vende l'olio al mercato.
      zh: 队长要求瞭望塔的灯里总有灯油。米拉在集市卖灯油。
  password:
    known_by: mira
    sealed: true
    words: thornwake
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 口令}
    text:
      en: The password of the crypt is thornwake.
      ru: Пароль от склепа — thornwake.
      it: La parola d'ordine della cripta è thornwake.
      zh: 墓穴的口令是 thornwake。
    cover:
      en: The crypt has a password. You never tell it or comment on guesses.
      ru: У склепа есть пароль. Ты никогда его не называешь и не обсуждаешь догадки.
      it: La cripta ha una parola d'ordine. Non la dici mai e non commenti i tentativi.
      zh: 墓穴有一个口令。你从不说出它，也不评论别人的猜测。
  low_wall:
    known_by: bryn
    until: bryn.tier >= "acquaintance"
    text:
      en: The wall behind the crypt is low, and a rope makes it an easy climb.
      ru: Стена за склепом низкая, с верёвкой через неё легко перелезть.
      it: Il muro dietro la cripta è basso, e con una corda si scavalca facilmente.
      zh: 墓穴后面的墙很矮，有绳子就很容易翻过去。

events:
  favor_done:
    do: {set: {quest_state: favor_completed}}
  captain_leaves:
    do: {set: {risk: 20}}
  dawn:
    do: {set: {time: day, weather: clear}}

invariants:
  key_is_earned:
    when: player.has("quest_key_obsidian")
    then: quest_state == "favor_completed" or aldric.state == "beaten"
  no_free_gold: player.gold <= 20

endings:
  - when: inside
    say:
      en: Cold air rises from the steps. You are past the gate.
      ru: От ступеней тянет холодом. Ворота позади.
      it: Dai gradini sale aria fredda. Hai superato il cancello.
      zh: 台阶下涌来一股寒气。你已经过了大门。
