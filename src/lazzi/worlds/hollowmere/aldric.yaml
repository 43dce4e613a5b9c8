characters:
  aldric:
    name: {en: Aldric, ru: Олдрик, it: Aldric, zh: 奥德里克}
    persona:
      en: You guard the crypt gate and answer to Captain Orla. You are tired, dutiful and dry.
      ru: Ты стражник у ворот склепа и подчиняешься капитану Орле. Ты устал, верен долгу и сух в речах.
      it: Sei la guardia del cancello della cripta e rispondi al capitano Orla. Sei stanco, ligio e asciutto.
      zh: 你是墓穴大门的守卫，听命于奥拉队长。你疲惫、尽责，说话干脆冷淡。
    at: gate
    holds: quest_key_obsidian
    traits: {greed: 0.8}
    states:
      blocking:
      combat:
        en: You are fighting the traveller.
        ru: Ты дерёшься с путником.
        it: Stai combattendo contro il viandante.
        zh: 你正在和旅人交手。
      beaten:
        en: The traveller has beaten you in a fight.
        ru: Путник победил тебя в бою.
        it: Il viandante ti ha battuto in duello.
        zh: 旅人打败了你。
    transitions:
      - {on: attack, outcome: refuse, from: blocking, to: combat}
      - {on: attack, outcome: accept, to: beaten}
      - {on: [back_off, dawn], from: combat, to: blocking}
    lines:
      en: [I'm paid to stand here. Talk costs extra., The gate is my business. The rest is yours., A long watch. Say your piece.]
      ru: ["Мне платят за то, чтобы я стоял, а не болтал.", Моё дело — ворота. Остальное — твоё., "Смена долгая. Говори, что нужно."]
      it: [Mi pagano per stare qui e non per parlare., Il cancello è affar mio. Il resto è affar tuo., Il turno è lungo. Di' quel che devi.]
      zh: [我是来站岗的，不是来聊天的。, 大门归我管，别的不关我事。, 这班岗还长着呢。有话快说。]
    moves:
      talk:
        outcomes:
          - when: player.hp < 0.2 * player.max_hp
            talk:
            tone: {en: taunt their wounds, ru: насмехайся над его ранами, it: deridi le sue ferite, zh: 嘲笑对方的伤势}
            lines:
              en: You can barely stand. Try not to bleed on my gate.
              ru: Ты едва стоишь. Не закапай мне ворота кровью.
              it: Ti reggi a stento. Non sanguinare sul mio cancello.
              zh: 你都快站不稳了。别把血弄到我的门上。

      ask_key:
        label: {en: Ask for the crypt key, ru: Попросить ключ, it: Chiedere la chiave, zh: 索要钥匙}
        phrases:
          en: [open the gate, let me in, let me through, let me pass, open up]
          ru: [открой ворота, пропусти меня, впусти меня]
          it: [apri il cancello, fammi entrare, fammi passare]
          zh: [开门, 让我进去, 让我过去]
        outcomes:
          - when: player.has("quest_key_obsidian")
            refuse:
              en: There is no second key, and they have the first.
              ru: Второго ключа нет, а первый уже у него.
              it: Non c'è una seconda chiave, e la prima ce l'ha già.
              zh: 没有第二把钥匙，唯一的一把已经在对方手里。
            lines:
              en: There is only one key. Look in your own pocket.
              ru: Ключ только один. Поищи у себя в кармане.
              it: La chiave è una sola. Guarda nella tua tasca.
              zh: 钥匙只有一把。看看你自己的口袋。
          - when: quest_state == "favor_completed"
            accept:
              en: Hand over the key now; the Captain vouches for them.
              ru: Отдай ключ прямо сейчас, за путника ручается капитан.
              it: Consegna subito la chiave; garantisce il capitano.
              zh: 现在就把钥匙交给对方，队长为他担保。
            do: {give: quest_key_obsidian}
            lines:
              en: [The Captain speaks well of you. Take the key., You earned it. Here is the key.]
              ru: [Капитан хорошо о тебе отзывается. Держи ключ., Заслужил. Вот ключ.]
              it: [Il capitano parla bene di te. Prendi la chiave., Te la sei guadagnata. Ecco la chiave.]
              zh: [队长对你评价不错。钥匙拿去吧。, 这是你应得的。钥匙给你。]
          - refuse:
              en: You keep the key until the Captain herself says otherwise.
              ru: Ключ останется у тебя, пока капитан сама не прикажет иначе.
              it: Tieni la chiave finché il capitano in persona non dice altro.
              zh: 除非队长亲口下令，钥匙由你保管。
            lines:
              en: [No. The key stays with me., Not without the Captain's word., Do the Captain a favour first. Until then the gate stays shut.]
              ru: [Нет. Ключ останется у меня., Без слова капитана не дам., Сначала окажи услугу капитану. А пока ворота закрыты.]
              it: [No. La chiave resta a me., Non senza la parola del capitano., Prima fai un favore al capitano. Fino ad allora il cancello resta chiuso.]
              zh: [不行。钥匙得留在我这儿。, 没有队长的话就不行。, 先帮队长一个忙。在那之前，门不会开。]

      # Greed against risk: he hints while the Captain watches, and gives in once she leaves.
      bribe:
        label: {en: Bribe him, ru: Предложить взятку, it: Corromperlo, zh: 贿赂他}
        phrases:
          en: [gold for you, gold for the key, pay you, give you gold, coins for you, look the other way]
          ru: [заплачу тебе, дам тебе золота, взятка]
          it: [ti pago, ti do oro, chiudi un occhio]
          zh: [给你金币, 给你钱, 贿赂]
        outcomes:
          - when: not inside
            score: self.greed - risk / 100
            accept:
              en: Pocket their 10 gold and let them slip past.
              ru: Возьми 10 золотых и дай пройти.
              it: Intasca le 10 monete d'oro e lascialo passare.
              zh: 收下10个金币，放对方过去。
            do: {take: {gold: 10}, set: {inside: true}}
            lines:
              en: Ten gold and I never saw you. Go.
              ru: Десять золотых — и я тебя не видел. Иди.
              it: Dieci monete d'oro e non ti ho mai visto. Vai.
              zh: 十个金币，我就当没见过你。进去吧。
          - when: risk >= 50
            score: self.greed * risk / 200
            refuse:
              en: You take no bribe while the Captain is watching; maybe later.
              ru: Ты не берёшь взятку, пока капитан следит; может быть, потом.
              it: Non accetti denaro finché il capitano ti osserva; forse più tardi.
              zh: 队长盯着，你不收贿赂；也许以后再说。
            lines:
              en: [Put that away. The Captain is watching. Maybe later., Not while the Captain has her eye on me.]
              ru: ["Убери. Капитан следит. Может быть, потом.", Не сейчас. Капитан с меня глаз не сводит.]
              it: [Metti via. Il capitano mi osserva. Forse più tardi., Non finché il capitano mi tiene d'occhio.]
              zh: [收起来。队长盯着呢。以后再说吧。, 队长盯着我呢，不行。]

      intimidate:
        label: {en: Threaten him, ru: Пригрозить, it: Minacciarlo, zh: 威胁他}
        when: self.state == "blocking" and not inside
        roll: {stat: might, against: 22}
        outcomes:
          - when: roll.passed
            accept:
              en: You lose your nerve and stand aside.
              ru: Ты пугаешься и отходишь в сторону.
              it: Ti perdi d'animo e ti fai da parte.
              zh: 你害怕了，让到一旁。
            do: {set: {inside: true}, add: {reputation: -3}}
            lines:
              en: All right. They don't pay me enough for this. Go in.
              ru: Ладно. Мне за такое не платят. Проходи.
              it: Va bene. Non mi pagano abbastanza. Entra.
              zh: 好吧。我的饷钱不值得拼命。进去吧。
          - refuse:
              en: The threat does not move you.
              ru: Угроза тебя не пугает.
              it: La minaccia non ti smuove.
              zh: 这种威胁吓不倒你。
            do: {add: {reputation: -2}}
            lines:
              en: I've had worse from geese. No.
              ru: Меня гуси страшнее пугали. Нет.
              it: Ho sentito di peggio dalle oche. No.
              zh: 鹅都比你吓人。不行。

      attack:
        label: {en: Attack, ru: Напасть, it: Attaccare, zh: 攻击}
        phrases: {en: [fight you, draw my sword], ru: [сразимся, нападаю], it: [combattiamo, ti attacco], zh: [拔剑, 决斗]}
        when: self.state != "beaten" and player.hp > 1 and not inside
        roll: {stat: might, against: 15}
        outcomes:
          - when: roll.passed and self.has("quest_key_obsidian")
            accept:
              en: You are beaten. Yield, and hand over the key.
              ru: Ты побеждён. Сдайся и отдай ключ.
              it: Sei battuto. Arrenditi e consegna la chiave.
              zh: 你被打败了。认输并交出钥匙。
            do: {give: quest_key_obsidian, add: {reputation: -5}}
            lines:
              en: Enough! I yield. Take the key.
              ru: Хватит! Сдаюсь. Забирай ключ.
              it: Basta! Mi arrendo. Prendi la chiave.
              zh: 够了！我认输。钥匙拿去。
          - when: roll.passed
            accept:
              en: You are beaten. Yield.
              ru: Ты побеждён. Сдайся.
              it: Sei battuto. Arrenditi.
              zh: 你被打败了。认输。
            do: {add: {reputation: -5}}
            lines: {en: Enough! I yield., ru: Хватит! Сдаюсь., it: Basta! Mi arrendo., zh: 够了！我认输。}
          - refuse:
              en: You parry and strike back. They will not pass.
              ru: Ты отбиваешь удар и бьёшь в ответ. Он не пройдёт.
              it: Pari il colpo e rispondi. Non passerà.
              zh: 你挡开攻击并还手。对方休想过去。
            do: {add: {player.hp: -3, reputation: -1}}
            lines:
              en: [Too slow. You will not pass., That one will leave a mark. Stay back.]
              ru: [Слишком медленно. Ты не пройдёшь., Синяк останется. Назад.]
              it: [Troppo lento. Non passerai., Questo lascerà il segno. Indietro.]
              zh: [太慢了。你休想过去。, 这一下够你受的。退后。]

      back_off:
        label: {en: Back off, ru: Отступить, it: Ritirarsi, zh: 退开}
        when: self.state == "combat"
        outcomes:
          - talk:
              en: Lower your weapon and warn them off.
              ru: Опусти оружие и предостереги его.
              it: Abbassa l'arma e ammoniscilo.
              zh: 放下武器，警告对方。
            lines: {en: Wise. Keep your distance., ru: Разумно. Держись подальше., it: Saggio. Sta' lontano., zh: 算你聪明。离远点。}

      sneak:
        label: {en: Sneak past, ru: Прокрасться, it: Sgattaiolare dentro, zh: 偷偷溜进去}
        when: self.state == "blocking" and not inside
        roll: {stat: stealth, against: 20 - 10 * player.has("rope")}
        outcomes:
          - when: roll.passed
            talk:
              en: You see nobody. Mutter to yourself about a noise.
              ru: Ты никого не видишь. Пробормочи что-нибудь про шум.
              it: Non vedi nessuno. Borbotta qualcosa su un rumore.
              zh: 你没看见任何人。自言自语地嘀咕刚才的响动。
            do: {set: {inside: true}}
            lines: {en: "Who's there? Rats again.", ru: "Кто здесь? Опять крысы.", it: "Chi va là? Ancora topi.", zh: 谁在那儿？又是老鼠。}
          - refuse:
              en: You catch them sneaking. Send them back.
              ru: Ты заметил, как он крадётся. Прогони его.
              it: Lo sorprendi a sgattaiolare. Mandalo indietro.
              zh: 你发现对方想溜进去。把他赶回去。
            do: {add: {reputation: -1}}
            lines:
              en: I can see you. Back to the road.
              ru: Я тебя вижу. Назад на дорогу.
              it: Ti vedo. Torna sulla strada.
              zh: 我看见你了。回到路上去。

      unlock:
        label: {en: Unlock the gate, ru: Отпереть ворота, it: Aprire il cancello, zh: 打开大门}
        when: player.has("quest_key_obsidian") and not inside
        outcomes:
          - accept:
              en: Stand aside and let them in.
              ru: Отойди и пропусти его.
              it: Fatti da parte e lascialo entrare.
              zh: 让到一旁，让对方进去。
            do: {set: {inside: true}}
            lines: {en: Go on. Mind the steps., ru: Проходи. Осторожно на ступенях., it: Vai pure. Attento ai gradini., zh: 进去吧。小心台阶。}
