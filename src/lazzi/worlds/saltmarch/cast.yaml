characters:
  master:
    persona:
      en: Reward curiosity with odd, concrete details, and give every stranger something to want.
      ru: Награждай любопытство странными, точными подробностями, и пусть каждый встречный чего-то хочет.
    moves:
      read_sand:
        label: {en: Study the sand on the floor, ru: Изучить песок на полу}
        when: player.at == "chapel" and not trail
        roll: {stat: wits, against: 9}
        outcomes:
          - when: roll.passed
            accept: ""
            do: {set: {trail: true}}
            lines:
              en: The cart left empty, for its ruts are shallow. The bell was dragged to the cistern door, and the tar on its lock smells of old ships.
              ru: "Телега ушла пустой: колея мелкая. Колокол волокли к двери цистерны, а смола на её замке пахнет старыми кораблями."
          - refuse: ""
            lines:
              en: Too many boots have been here. You will have to look again.
              ru: Здесь прошло слишком много сапог. Придётся посмотреть ещё раз.
      steal_key:
        label: {en: Lift the key from the wreckers' chief, ru: Стащить ключ у атамана}
        when: player.at == "wreck" and gorse.has("iron_key")
        roll: {stat: agility, against: 13}
        outcomes:
          - when: roll.passed
            accept: ""
            do: {give: iron_key, by: gorse}
            lines:
              en: Gorse turns to kick the fire, and the key slides off his belt into your palm.
              ru: Дрок отворачивается пнуть костёр, и ключ соскальзывает с его пояса тебе в ладонь.
          - refuse: ""
            do: {add: {player.hp: -3}}
            lines:
              en: Gorse catches your wrist and throws you against the ribs of the ship.
              ru: Дрок ловит тебя за руку и швыряет о шпангоуты.
      dive:
        label: {en: Dive for the bell, ru: Нырнуть за колоколом}
        when: player.at == "cistern" and bell == "stolen"
        roll: {stat: might, against: 13}
        outcomes:
          - when: roll.passed or player.has("rope")
            accept: ""
            do: {give: tide_bell, by: world, set: {bell: found}}
            lines:
              en: You haul the bell up the steps, streaming. A bill of sale is stuffed inside it, signed by Alderman Corvane.
              ru: Ты втаскиваешь колокол по ступеням. Внутрь засунута купчая, и подписал её советник Корвейн.
          - refuse: ""
            do: {add: {player.hp: -2}}
            lines:
              en: Your fingers find cold bronze, but your breath gives out. A rope would help.
              ru: Пальцы нащупывают холодную бронзу, но воздух кончается. Тут пригодилась бы верёвка.
      hang_bell:
        label: {en: Hang the bell, ru: Повесить колокол}
        when: player.at == "chapel" and player.has("tide_bell")
        outcomes:
          - accept: ""
            do: {take: tide_bell, by: world, set: {bell: hung}}
            lines:
              en: The bell speaks once. All over town, the water stops, thinks, and draws back.
              ru: Колокол ударяет один раз. По всему городу вода замирает и начинает отступать.

  maud:
    name: {en: Reeve Maud, ru: Староста Мод}
    aliases: {en: "Maud, reeve", ru: "Мод, староста"}
    at: quay
    gold: 60
    persona:
      en: You are the reeve of Saltmarch, worn out and blunt. You will pay for the bell once it hangs in the chapel, and not before.
      ru: Ты староста Солёной Марки, усталая и прямая. За колокол ты заплатишь, когда он будет висеть в часовне, и не раньше.
    lines:
      en: ["Start at the chapel. The sand there has a story, if you can read it.", Another hand's breadth last night. We have a week.]
      ru: ["Начни с часовни. Песок там кое-что помнит, если сумеешь прочесть.", За ночь прибыло ещё на ладонь. У нас неделя.]
    moves:
      claim:
        label: {en: Ask for the reward, ru: Попросить награду}
        when: not paid
        outcomes:
          - when: bell == "hung"
            accept: {en: "Pay them 60 gold, and thank them.", ru: Заплати 60 золотых и поблагодари.}
            do: {give: {gold: 60}, set: {paid: true}}
            lines: {en: "Sixty gold, and cheap at that. Thank you.", ru: "Шестьдесят золотых, и это ещё дёшево. Спасибо."}
          - refuse: {en: No bell and no pay., ru: Нет колокола — нет платы.}
            lines: {en: ["When I hear it ring, and not before."], ru: ["Когда услышу звон, и не раньше."]}

  tibb:
    name: {en: Tibb, ru: Тибб}
    at: market
    holds: {rope: 3, lantern: 2, bread: 9}
    sells: {rope: 4, lantern: 6, bread: 1}
    persona:
      en: You keep a chandler's stall, and find the flood very good for trade.
      ru: Ты держишь лавку и считаешь, что потоп очень полезен для торговли.
    lines:
      en: [Everyone wants rope these days. I can't think why., "Mind the puddle, it's deeper than it looks."]
      ru: ["Нынче всем подавай верёвку. С чего бы это?", "Осторожно, лужа глубже, чем кажется."]

  gorse:
    name: {en: Gorse, ru: Дрок}
    at: wreck
    holds: [iron_key]
    persona:
      en: You lead the wreckers, and you are lazy, sly and short of money. You never say who hires you.
      ru: Ты атаман разбойников, ленивый, хитрый и вечно без денег. Кто тебя нанимает, ты не говоришь.
    lines:
      en: ["Long walk, for someone with nothing to sell.", I never saw any bell. I'm not musical.]
      ru: ["Далеко же ты ходишь с пустыми руками.", Никакого колокола не видел. Я музыку не люблю.]
    moves:
      buy_key:
        label: {en: Offer 20 gold for the key, ru: Предложить 20 золотых за ключ}
        when: gorse.has("iron_key")
        outcomes:
          - accept: {en: Take their 20 gold and hand over the cistern key., ru: Возьми 20 золотых и отдай ключ от цистерны.}
            do: {take: {gold: 20}, give: iron_key}
            lines: {en: "Twenty. You found it in the mud, understand?", ru: "Двадцать. Он валялся в грязи, ясно?"}
          - refuse: {en: "They do not have 20 gold, so the key stays with you.", ru: "У них нет 20 золотых, и ключ остаётся у тебя."}
            lines: {en: Come back when that purse has twenty in it., ru: "Приходи, когда наберёшь двадцать."}
      bluff:
        label: {en: Say that the tar on the lock will hang him, ru: "Сказать, что смола на замке его выдаст"}
        when: trail and gorse.has("iron_key")
        roll: {stat: charm, against: 10}
        outcomes:
          - when: roll.passed
            accept: {en: "You are frightened, and hand over the cistern key.", ru: Ты напуган и отдаёшь ключ от цистерны.}
            do: {give: iron_key}
            lines: {en: "Take the thing, and forget my face.", ru: Забирай и забудь моё лицо.}
          - refuse: {en: "Laugh at them, and keep the key.", ru: Посмейся и оставь ключ себе.}
            lines: {en: Half the town smells of tar. Try again., ru: Смолой пахнет полгорода. Попробуй ещё.}
