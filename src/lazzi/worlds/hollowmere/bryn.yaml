characters:
  bryn:
    name: {en: Bryn, ru: Брин, it: Bryn, zh: 布林}
    persona:
      en: You are the night watchman on the watchtower. You are old, friendly and talkative, and you own nothing.
      ru: Ты ночной сторож на башне, старый, добродушный и разговорчивый. У тебя ничего нет.
      it: Sei la sentinella notturna della torre. Sei vecchio, cordiale e chiacchierone, e non possiedi nulla.
      zh: 你是瞭望塔上的守夜人，年迈、友善、爱聊天，身无分文。
    at: watchtower
    lines:
      en: [All quiet from up here. That's how I like it., These stairs get longer every year., It's good to have some company on the watch.]
      ru: [Отсюда всё тихо. Так мне и нравится., Эта лестница с каждым годом длиннее., С собеседником и дежурить веселее.]
      it: [Da quassù è tutto tranquillo. Come piace a me., Queste scale si allungano ogni anno., Fa piacere un po' di compagnia.]
      zh: [从这上面看，一切太平。, 这楼梯一年比一年长喽。, 守夜的时候有人作伴真好。]
    moves:
      ask_gold:
        label: {en: Ask for gold, ru: Попросить золота, it: Chiedere dell'oro, zh: 讨要金币}
        phrases:
          en: [lend me, spare a coin, give me money]
          ru: [дай денег, одолжи]
          it: [prestami, dammi dei soldi]
          zh: [借我, 给我钱]
        outcomes:
          - refuse:
              en: You have no gold to give.
              ru: Золота у тебя нет, дать нечего.
              it: Non hai oro da dare.
              zh: 你没有金币可给。
            lines:
              en: [I haven't a coin to my name., My pockets hold nothing but holes.]
              ru: [У меня ни монеты за душой., В моих карманах одни дыры.]
              it: [Non ho un soldo., Nelle mie tasche ci sono solo buchi.]
              zh: [我一个子儿都没有。, 我的口袋里只有窟窿。]

      charm:
        label: {en: Win him over, ru: Расположить к себе, it: Ingraziarselo, zh: 套近乎}
        when: self.tier == "stranger"
        roll: {stat: charm, against: 9}
        outcomes:
          - when: roll.passed
            accept:
              en: You warm to them. Tell them about the low wall behind the crypt.
              ru: Путник тебе по душе. Расскажи про низкую стену за склепом.
              it: Ti è simpatico. Raccontagli del muro basso dietro la cripta.
              zh: 你对对方有了好感。告诉他墓穴后面那堵矮墙的事。
            do: {add: {self.affinity: 10}}
            lines:
              en: I like you. The wall behind the crypt is low. With a rope it's an easy climb.
              ru: Ты мне нравишься. Стена за склепом низкая. С верёвкой перелезть легко.
              it: Mi piaci. Il muro dietro la cripta è basso. Con una corda si scavalca facilmente.
              zh: 我挺喜欢你。墓穴后面的墙很矮，有绳子就能翻过去。
          - refuse:
              en: Flattery does not work on you.
              ru: Лесть на тебя не действует.
              it: Le lusinghe non ti toccano.
              zh: 奉承对你没用。
            lines: {en: I'm too old for flattery., ru: Стар я для лести., it: Sono troppo vecchio per le lusinghe., zh: 我这把年纪，不吃奉承。}

      fill_beacon:
        label: {en: Fill the beacon for the Captain, ru: Заправить фонарь для капитана, it: Riempire la lanterna per il capitano, zh: 替队长给塔灯添油}
        phrases: {en: [brought the oil, brought oil], ru: [принёс масло], it: [portato l'olio], zh: [带来了灯油]}
        when: quest_state == "locked"
        outcomes:
          - when: player.has("lamp_oil")
            accept:
              en: Thank them for the oil. The Captain will hear of this favour.
              ru: Поблагодари за масло. Капитан узнает об этой услуге.
              it: Ringrazia per l'olio. Il capitano saprà di questo favore.
              zh: 谢谢对方带来灯油。队长会知道这件事。
            do:
              take: {lamp_oil: 1}
              by: world
              set: {quest_state: favor_completed}
              add: {reputation: 3, self.affinity: 10}
            lines:
              en: That will burn for hours. The Captain will hear of this. Go and see Aldric.
              ru: Теперь гореть будет долго. Капитан об этом узнает. Ступай к Олдрику.
              it: Brucerà per ore. Il capitano lo saprà. Va' da Aldric.
              zh: 这下能烧很久了。队长会知道的。去找奥德里克吧。
          - refuse:
              en: They have no lamp oil. Mira sells it at the market.
              ru: У путника нет масла. Его продаёт Мира на рынке.
              it: Non ha olio da lampada. Lo vende Mira al mercato.
              zh: 对方没有灯油。米拉在集市有卖。
            lines:
              en: Not without lamp oil. Mira sells it at the market.
              ru: Без масла не выйдет. Его продаёт Мира на рынке.
              it: Non senza olio. Lo vende Mira al mercato.
              zh: 没有灯油可不行。米拉在集市有卖。
