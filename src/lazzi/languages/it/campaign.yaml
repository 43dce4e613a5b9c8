# How the game master talks in Italian. The English file explains each entry.
articles: il lo la i gli le l un uno una mio mia tuo tua
defaults: {master: Narratore, start: L'inizio, hero: l'eroe, title: Una nuova storia}
stats: {hp: salute, energy: energia, mana: mana, might: forza, agility: agilità, wits: ingegno, charm: fascino, armour: armatura}

labels:
  health: salute, vita, punti vita, punti ferita, pf, pv, vitalità, guarigione, cura
  energy: energia, resistenza, vigore, fiato
  mana: magia, punti magia, pm, spirito
  gold: oro, moneta, monete, denaro, soldi, d'oro
  max: massimo, massima, massimi, limite

memories:
  claimed: "L'eroe ha sostenuto: '{text}'"
  gave: "{name} ha dato all'eroe: {thing}."
  was_given: "L'eroe ha dato a {name}: {thing}."

prompt:
  language: Italian
  past: "Eroe: {text}"
  continue: Aspetto e guardo che cosa succede.
  length: "In italiano, dando del tu, al massimo {count} frasi."

examples:
  - do: Chiedo al mugnaio delle luci.
    kind: talk
    changes: [{type: meet, name: Mugnaio Berto}]
    narration: Il mugnaio abbassa la voce. Le luci, dice, vengono dalla chiusa a ogni luna nuova.
    facts: [Le luci vengono dalla chiusa con la luna nuova.]
    actions: [Chiedi chi le ha viste, Vai alla chiusa, Esplora il mulino]
  - do: Attacco il lupo.
    kind: fight
    difficulty: 12
    failure_changes: [{type: stat, name: "{health}", amount: -3}, {type: wound, name: morso al braccio}]
    narration: Il colpo va a segno e il lupo fugge tra le felci.
    failure_narration: Il lupo schiva il colpo e ti morde il braccio.
  - do: Vado alla chiusa.
    kind: travel
    changes: [{type: travel, name: Chiusa}]
    narration: Arrivi alla chiusa, dove l'acqua ruggisce. Un pescatore di nome Odo ti fa un cenno.
  - do: Compro la sua rete.
    kind: buy
    changes: [{type: gold, amount: -3}, {type: gain, name: rete}]
    narration: Odo conta due volte le monete e ti consegna la rete.

lead: io, poi, ora, provo a, cerco di, voglio
verbs:
  buy pay: compr*, ordin*, affitt*, pag[oa]*
  use pay impossible: mangi*, bev[oi], us[oa], do, regal*, lanci*
  sell: vend*
  fight: attacc*, combatt*, colpisc*, spar[oa]
  kill: uccid*
  loot: rub[oa], saccheggi*
  bet: scommett*
  risk: (mi )?arrampic*, salt[oa], nuot[oa], (mi )?nascond*, fugg*, forz[oa], minacci*
  rest: (mi )?ripos*, dorm*
  heal: (mi )?cur[oa], fasci[oa]
  talk: chied*, parl*, dico, salut*
  look: guard[oa], esamin*, osserv*, ascolt*, legg*
  take impossible: prend*, raccolg*, afferr*
  travel explore look: vado, vai, torn[oa], entr[oa], esco

styles:
  classic: {name: Classico}
  romp: {name: Farsa}
  epic: {name: Epico}
  rude: {name: Sgarbato}
  documentary: {name: Documentario}

lines:
  lapse: Non ne viene nulla, e nulla è cambiato. Riprova, o scegli un'azione.
  nothing: Il tempo passa, e poco cambia.
  passed: Ci riesci.
  failed: Non ci riesci.
  rested: Riposi per qualche ora.
  fell: Tutto si fa buio. Riprendi i sensi ore dopo.
  died: Cadi, e non ti rialzi. Qui finisce la tua storia.
  travel: "Arrivi in un altro luogo: {name}."
  stat_up: "Sale di {amount}: {name}."
  stat_down: "Scende di {amount}: {name}."
  max_up: "Il massimo sale di {amount}: {name}."
  max_down: "Il massimo scende di {amount}: {name}."
  gold_up: Ottieni {amount} {name}.
  gold_down: Ti separi da {amount} {name}.
  item_up: "Ora hai con te: {name}."
  item_down: "Ti separi da: {name}."
  wound: "Una nuova ferita: {name}."
  cure: "Una ferita è guarita: {name}."
  kill: "{name} muore."
  meet: Incontri {name}.
  news: "Ti giunge voce: {name}"
  lacking: Non hai quello che serve.
  budget: Per ora non se ne può avere di più.
  authored: Non si ottiene così facilmente.
  no_road: Da qui non c'è una strada diretta.
  way: "La prima tappa è: {name}."
  barred: La via è sbarrata.
  dead: I morti restano morti.
  absent: Non è qui.
  no_rest: Servono riposo o cure.
  full: Non c'è più posto.

moves: {go: "Vai a: {name}", rest: Riposa, continue: Aspetta, craft: Costruisci}
times: {night: notte, dawn: alba, day: giorno, dusk: sera}
names: [Ambra, Baldo, Cosima, Duccio, Ersilia, Folco, Gemma, Ilario, Lapo, Mafalda, Nello, Ornella, Piero, Rosalba, Tancredi, Viola]
looks: [di alta statura, di bassa statura, dai capelli grigi, con le lentiggini, dalle spalle larghe, dallo sguardo acuto]
manners: [diffidente, gioviale, venale, pedante, arrogante, gentile]

screen:
  help: |-
    Scrivi che cosa fai, o un numero. @nome parla con qualcuno, e @ da solo chiude il dialogo.
    /sheet  /map  /chronicle  /craft COSA  /continue  /retell  /undo  /style STILE
    /hero NOME, VOCAZIONE  /correct CHIAVE VALORE  /branch SALVATAGGIO  /why  /help  /quit
  check: "{skill} {bonus} contro {difficulty}, probabilità {chance}%"
  rolled: "d20: {die}, totale {total}"
  passed: successo
  failed: fallimento
  callings: "Per creare prima il tuo eroe, scrivi /hero NOME, VOCAZIONE. Vocazioni: {names}"
  branched: "Copiato. Per giocare la copia, aggiungi: --save {save}"
  no_chronicle: La cronaca è vuota.

cues:
  takes: prendi, raccogli, intaschi, afferri, ricevi, ottieni, guadagni, vinci, compri, rubi, ti (d[aà]|consegna|porge|paga|regala)
  keeps: nel(la)? (tuo |tua )?(zaino|borsa|sacca), in tasca, (è|sono)( ora)? (tuo|tua|tuoi|tue)
  finds: trovi, scopri, hai
  pays: paghi, spendi, consegni, perdi, vendi, ti (ruba|sottrae)
  hurts: (subisci|perdi)( \w+){0;3} (dann[oi]|ferit[ae]|salute), (sei|vieni) ferit[oa], ti (ferisce|morde|trafigge|pugnala)
  heals: ferit[ae]( \w+){0;2} (guarisc*|rimargin*|spariscono|scompa*), recuperi( \w+){0;3} (salute|energia|mana), sei( \w+)? guarit[oa], ti (cura|guarisce)
  whole: completamente guarit[oa], illes[oa], senza un graffio
  dies: muori, sei mort[oa], ti uccide
  kills: uccid*, uccis[oa], muore, mort[oa], cadavere
  gone: mort[oaei], uccis[oa], corpo, cadavere, tomba, fantasma, ricord*, defunt[oa], era, aveva, sangue, silenzio
  revives: viv[oa], risorge, si rialza, apre gli occhi
  arrives: (arrivi|entri|torni|giungi|ti ritrovi) (a|in|al|nel)*, raggiungi
  enters: (entri|scendi|cadi) (in|nel)*
  succeeds: riesci a, con successo
  fails: fallisci
  supposes: se, altrimenti
  your: tuo, tua, tuoi, tue
  riches: fortuna in, ricchezze, tesoro, (mucchi|montagn)* d, migliaia, centinaia, milioni
  gear: >-
    spad[ae], asci[ae], pugnal[ei], coltell[oi], arco, balestra, lancia, mazza, martello, scudo, armatura, elmo, pozion[ei], amulet[oi],
    anell[oi], gemm[ae], chiav[ei], mapp[ae], pergamen[ae], torci[ae], lantern[ae], cord[ae], pistol[ae], cavall[oi]
