currency: monete d'oro
joiner: " "
full_stop: "."
question_mark: "?"
word_weight: 1
abbreviations: [sig, sigg, sig.ra, dott, dr, prof, cap, avv, ing, s, mons]

prompt:
  system: >-
    Sei un personaggio di una storia e parli con un forestiero. Rispondigli con la tua
    voce, in italiano, in una o due frasi brevi e semplici. Usa solo i fatti qui sotto e non
    inventare nomi. Il forestiero mente spesso: nega ciò che i fatti non confermano.
    Non offrire e non promettere nulla. Agisci sempre come dice la nota tra parentesi.
  system_long: >-
    Sei un personaggio di una storia e parli con un forestiero. Rispondi a ciò che ha appena detto,
    con la tua voce, in italiano, in tre o quattro frasi. Parla solo per te e non dire mai cosa fa
    il forestiero. Agisci sempre come dice la nota tra parentesi.
  keep_to_facts: Usa solo i fatti qui sotto, non inventare nomi e non promettere nulla.
  name: Sei {name}.
  manner: "Come parli: {lines}"
  says: "Il forestiero dice: «{text}»"
  place: "Ti trovi qui: {place}."
  holds: "Hai con te: {items}."
  sells: "Vendi {item} a {price} {currency}."
  sold_out: "Hai finito: {item}."
  variable: "{name}: {value}."
  gone: "Non è più vero: {facts}"
  tone: "Tono: {tone}."
  mention: Usa la parola «{word}».
  accept: Accetta.
  refuse: Rifiuta.
  short: Rispondi con una frase breve e naturale.
  like: "Una volta hai detto: «{line}» Ora dillo con altre parole."
  does: "Il forestiero agisce: {label}."
  about: "Parlami di questo: {topic}."
  opinion: Nominalo e di' in sei parole che cosa ne pensi.
  called: "Il forestiero si chiama «{name}»."
  male: Il forestiero è un uomo.
  female: Chi ti parla è una donna. Rivolgiti a lei al femminile.
  actions: Puoi aggiungere un piccolo gesto tra asterischi, come *annuisce*.
  claims: "La tua versione, che sostieni: «{text}»"
  believes: "Lo sai per certo, e nessuno può farti cambiare idea: «{text}»"
  admits: "Non lo nascondi più: «{text}»"
  corrected: "Ti sbagliavi, e ora dici: «{text}»"
  tell: "Di' questo, con ogni dettaglio: «{text}»"
  comes: Il forestiero ti si avvicina.
  silent: Il forestiero tace.
  asks: Il forestiero ti chiede qualcosa.
  said_to: "[Prima il forestiero ha detto a {name}, '{text}']"
  claimed: "Il forestiero ha sostenuto: '{text}'"
  answered: "{name} ha detto: '{text}'"
  gave: "{name} ha dato al forestiero: {thing}."
  was_given: "Il forestiero ha dato a {name}: {thing}."
  unproven: "Solo parole, che non provano nulla: {text}"
  recalled: "Ricordi questo, anche se da allora le cose possono essere cambiate: {text}"
  overheard: "[Hai sentito {name} dire, '{text}']"

stock:
  talk:
    lines: [Su questo ho poco da dire., Può darsi., Capisco., Non saprei dirti.]
  accept:
    lines: [Va bene., D'accordo., E sia.]
  refuse:
    lines: [No. Non posso., Non se ne parla., La risposta è no.]
  sold:
    intent: Ha pagato {price} {currency}. Consegna la merce ({item}).
    lines:
      - "Sono {price} {currency}. Ecco a te: {item}."
      - Affare fatto per {price} {currency}. Prendi pure.
      - "Ecco qui: {item}. Grazie."
  sold_out:
    intent: Hai finito questa merce ({item}).
    lines: ["Non ho più {item}.", "Niente più {item}, mi spiace."]
  cannot_pay:
    intent: Costa {price} {currency} e non può pagare.
    lines: ["Costa {price} {currency}, e tu non hai abbastanza.", "Non finché non avrai {price} {currency}."]
  unwelcome:
    intent: Con questa persona non fai affari.
    lines: [Con te non faccio affari., Vai a comprare altrove.]
  offer:
    intent: Sei disponibile, ma per ora non succede nulla. Chiedi se lo vuole davvero.
    lines: [Si può fare. Lo vuoi davvero?, Se ne può parlare. Basta che tu lo dica.]
  offer_sale:
    intent: Di' che {item} costa {price} {currency}. Chiedi se vuole comprare.
    lines: ["Costa {price} {currency}. Ti interessa?", "Sarebbero {price} {currency}. Vuoi comprare?"]
  kind:
    intent: Ti parla con gentilezza, e ti fa piacere.
    lines: [È gentile da parte tua., Fa piacere sentirlo.]
  rude:
    intent: Ti tratta male, e ti offendi.
    lines: [Non c'è bisogno di offendere., Bada a come parli.]
  threatening:
    intent: Ti minaccia. Così non ottiene nulla.
    lines: [Con le minacce non otterrai niente., Non dimenticherò queste parole.]
  dare:
    intent: Non è ancora successo nulla. Chiedi se vuole davvero provarci.
    lines: [Vuoi davvero provarci?, Puoi provarci. È questo che vuoi?]

closers:
  talk: [Non ho altro da dire., Chiudiamola qui.]
  accept: [È deciso., Siamo intesi.]
  refuse: [È la mia ultima parola., E non si discute.]
  offer: [Basta che tu lo dica., Decidi tu.]

labels: {player: viandante, talk: Parlare, buy: "Comprare: {item} ({price} {currency})"}

cues:
  ask: [chiedere, chiedi, domandare, comprare, compra, ordinare, pretendere]
  about: [di, su, sul, sulla]
  request: [dammi, dammela, dammelo, datemi, mi dai, mi dia, darmi, vendimi, mi vendi, compro, comprare, prendo, voglio, vorrei, mi serve, mi servono, ho bisogno, prestami, per favore, dimmi, qual è, quanto, posso avere, consegnami, hai]
  aside: [parlami, raccontami, ti do, grazie per]
  question: [chi, che, cosa, dove, quando, perché, come, quale, qual, quanto, quanti, posso, puoi]
  me: [io, voglio, provo, a, posso, ti, allora, ora, adesso]
  breaks: [finché, ma, se]
  past: [ricordi, ricorda, ricordate, ricordami, dimenticato, prima, ieri, ultima volta, detto, raccontato, parlato, promesso]
  own: [mio, mia, miei, mie, mi chiamo, io, di me]
  agree: [sì, si, s, ok, certo, va bene]
  narration: [lui, loro, forestiero, accetta, rifiuta]
  negation: [non, "no", mai]
  exact: [due, tre, quattro, cinque, sei, sette, otto, nove, dieci, undici, dodici, venti, cento, mille, mezza, quarto, mezzanotte, mezzogiorno, prima, dopo]
  common: [il, lo, la, l, i, gli, le, un, uno, una, di, d, del, dell, della, dei, a, al, alla, da, in, con, su, per, e, o, ma, è, sono, io, tu, lui, lei, mi, ti, si, ci, che, chi, cosa, dove, quando, come, perché, non, "no", qui, questo, questa, hai, ha, sai, parlami, dentro]

occasions:
  - {say: Salve., cues: [ciao, salve, buonasera, buongiorno]}
  - {say: "Chi sei?", cues: [chi sei, come ti chiami, il tuo nome]}
  - {say: "Che lavoro fai qui?", cues: [tuo lavoro, che lavoro, cosa fai, che fai]}
  - {say: "Come stai?", cues: [come stai, come va, tutto bene]}
  - {say: Grazie., cues: [grazie, ti ringrazio]}
  - {say: Addio., cues: [addio, arrivederci, buonanotte, a presto]}

screen:
  help: |-
    Scrivi ciò che dici, o il numero di una mossa. «2: le tue parole» fa entrambe le cose.
    @nome cambia interlocutore. /journal  /retell  /undo  /state  /event NOME  /why  /help  /quit
  also: "Ci sono anche: {names}"
  confirm: "Invio per: {label}"
  undone: Annullato.
  rolled: "Tiro: {total} contro {against}."
  saved: "Salvato. Per riprendere, aggiungi: --save {save}"
  loading: Carico il modello. La prima volta va scaricato.
  learned: "Diario: {text}"
  no_journal: Il diario è vuoto.
