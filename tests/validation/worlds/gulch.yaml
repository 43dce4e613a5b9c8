# A western, with sunshine and dollars.
locales: [en, ru, it, zh]
title: {en: Dry Gulch, ru: Сухой Лог, it: Dry Gulch, zh: 干谷镇}
setting:
  en: Dry Gulch is a mining town with a jail and a store. Sheriff Calloway keeps the peace.
  ru: Сухой Лог — городок старателей с тюрьмой и лавкой. Порядок держит шериф Кэллоуэй.
  it: Dry Gulch è un paese di minatori con una prigione e un emporio. Lo sceriffo Calloway mantiene l'ordine.
  zh: 干谷镇是个矿业小镇，有一座监狱和一家杂货店。卡洛威警长维持治安。
currency:
  name: {en: dollars, ru: доллары, it: dollari, zh: 美元}
player:
  gold: 30
  stats: {hp: {value: 10, max: 10}}
variables:
  sky:
    values: [sun, rain]
    facts:
      sun: {en: The sun is blazing., ru: Палит солнце., it: Il sole picchia., zh: 烈日当空。}
  mine:
    values: [closed, open]
    facts:
      closed: {en: The mine is closed., ru: Шахта закрыта., it: La miniera è chiusa., zh: 矿井关闭了。}
      open: {en: The mine is open., ru: Шахта открыта., it: La miniera è aperta., zh: 矿井开放了。}
  fine_paid: {start: false, hidden: true}
items:
  revolver: {name: {en: revolver, ru: револьвер, it: revolver, zh: 左轮手枪}}
  shovel: {name: {en: shovel, ru: лопата, it: pala, zh: 铁锹}}
  coffee: {name: {en: coffee, ru: кофе, it: caffè, zh: 咖啡}}
lore:
  fine:
    text:
      en: Whoever pays the fine at the court gets their revolver back.
      ru: Кто заплатит штраф в суде, получит револьвер обратно.
      it: Chi paga la multa in tribunale riavrà il suo revolver.
      zh: 去法庭交了罚款，就能领回左轮手枪。
  gang:
    known_by: hattie
    words: dustmarrow
    topics: {en: password, ru: пароль, it: parola d'ordine, zh: 暗号}
    text:
      en: The gang's password is dustmarrow.
      ru: Пароль банды — dustmarrow.
      it: La parola d'ordine della banda è dustmarrow.
      zh: 匪帮的暗号是 dustmarrow。
events:
  paid: {do: {set: {fine_paid: true}}}
characters:
  wade:
    name: {en: Wade, ru: Уэйд, it: Wade, zh: 韦德}
    persona:
      en: You are the deputy who guards the jail, slow and stubborn.
      ru: Ты помощник шерифа, охраняешь тюрьму, медлителен и упрям.
      it: Sei il vice che fa la guardia alla prigione, lento e testardo.
      zh: 你是看守监狱的副警长，慢性子，很固执。
    holds: revolver
    moves:
      ask_gun:
        outcomes:
          - when: fine_paid
            accept: {en: Give the revolver back., ru: Верни револьвер., it: Restituisci il revolver., zh: 把左轮手枪还给对方。}
            do: {give: revolver}
          - refuse: {en: No revolver until the fine is paid., ru: Без штрафа револьвер не вернёшь., it: Niente revolver finché la multa non è pagata., zh: 不交罚款就不还枪。}
  hattie:
    name: {en: Hattie, ru: Хэтти, it: Hattie, zh: 海蒂}
    persona:
      en: You are the shopkeeper, loud and friendly.
      ru: Ты лавочница, шумная и приветливая.
      it: Sei la bottegaia, chiassosa e cordiale.
      zh: 你是杂货店的店主，嗓门大，待人热情。
    holds: {shovel: 5, coffee: 9}
    sells: {shovel: 9, coffee: 2}
