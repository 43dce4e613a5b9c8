# What the validator needs to know of Italian. docs/languages.md explains each entry.
scripts: Latin
compound_numbers: "yes"
neighbours: en, es, fr, de, pt
stop_words: >-
  il lo la i gli le l un uno una di d a da in con su per tra fra del dello della dei degli delle dell
  al allo alla ai agli alle all dal dalla dai dall nel nella nei nell sul sulla sull e ed o ma se che
  chi cui non né no sì io tu lui lei noi voi loro mi ti si ci vi ne c me te mio mia miei mie tuo tua
  tuoi tue suo sua questo questa quello quella quel è sono sei siamo siete era ho hai ha abbiamo
  hanno qui qua lì là ora adesso già più molto solo anche come dove quando cosa tutto poi ancora
capitalised: signore signora messere dio dei cielo capitano capitana maestà vostra vostro
letters: {b: bi, c: ci, d: di, f: effe, g: gi, h: acca, k: "cappa, kappa", l: elle, m: emme, n: enne, p: pi, q: cu,
  r: erre, s: esse, t: ti, v: vi, w: "doppia, doppio", "": "vu, poi", x: ics, y: ipsilon, z: zeta}
numbers: {0: zero, 1: "uno, una, un", 2: "due, paio", 3: "tre, tré", 4: quattro, 5: cinque, 6: sei, 7: sette,
  8: otto, 9: nove, 10: dieci, 11: undici, 12: dodici, 13: tredici, 14: quattordici,
  15: "quindici, quindicina", 16: sedici, 17: diciassette, 18: diciotto, 19: diciannove,
  20: "venti, vent, ventina", 30: "trenta, trent, trentina", 40: "quaranta, quarant",
  50: "cinquanta, cinquant, cinquantina", 60: "sessanta, sessant", 70: "settanta, settant",
  80: "ottanta, ottant", 90: "novanta, novant"}
scales: {10: "decina, decine", 12: "dozzina, dozzine", 100: "cento, cent, centinaio", 1000: "mille, mila, migliaio",
  1000000: "milione, milioni"}

cues:
  negation: non, no, mai, niente, nulla, nessun*, né, neanche, nemmeno, neppure, senza, mica, macché
  not_negation: non solo, senza dubbio, senz'altro, nessuno (tranne|a parte|se non)
  unreal: >-
    se, magari, \w+(rei|rebbe|remmo|resti|rebbero), sogn*, spero, forse, finché, una volta, un tempo, dici, secondo te
  half: mezza
  number_joiner: e
  money_after: >-
    ((di|belle|misere|sole|sola|solo|tue) ){0;2}(monet[ae]|pezz[oi] d'(oro|argento)|or[oi]|d'oro|soldi|argent[oi]|credit[oi]|coron[ae]|ducat[oi]|fiorin[oi]|zecchin[oi]|euro|denari|dollar[oi]|centesim[oi])
  bare_price_after: l'un[oa], ciascun[oa], per, al (pezzo|rotolo), a (testa|rotolo|fiasca), e (la|l|il|non|siamo|te|è), in tutto, tond[ei]
  not_price_before: >-
    grazie, alle, le, dalle, questi, queste, voi, noi, ho, o, tutti e, tutte e, tu, ci, lo, chi, dove, come, che, non, ne, ce ne sono, cosa, se, ora
  counter: ((rotol|fiasc|bottigli|boccett|ampoll|matass)* d(i|'))
  price: >-
    cost(a|ano), prezz*, fa, fanno, viene, vengono, sta a, paga*, mi devi, in tutto, totale, l'un[oa],
    vendo a, sono, tu[oa] per, pedaggio, bastano, basta
  firm_price: meno di, sotto
  asks_price: quanto (costa|costano|viene|vengono|vuoi|chiedi|fa|ti devo|per), prezz*, cost(a|ano), car[oa], a quanto
  of: di
  how_many: quant[ie], che or[ae], da quanto
  agreement: affare fatto, d'accordo, va bene, vada per, e sia, sì, vendut[oa], tu[oa]
  purse: hai, avete, rest*, manca*, borsa, tasca, altre, ho
  giving: ecco*, tieni, prendi, ti (do|darò|pago|pagherò|regalo|presto|offro), avrai, per te, ricompensa, sono tue
  haggling: scont*, gratis, credito, regal*, metà, meno, omaggio, debito, prezzo di favore, pag* (dopo|domani)
  favour: pag* (solo )?(la )?metà, sconto, sconticino, metà prezzo, gratis, in omaggio, in regalo, a credito, in debito, offre la casa
  container: >-
    fiasc*, bottigli*, boccett*, ampoll*, rotol*, matass*, pacc*, merce, acquist*, ordine, roba, cosa,
    resto, ricompensa, premio, barattol*, pezzo
  money: oro, monet*, argento, sold[io], denar[oi], borsa, borsell*, paga, spiccioli, gruzzol*
  secret: parola (d'ordine|segreta|magica|chiave), password, codice segreto
  guess: >-
    (parola|ordine|codice|nome|password) (non )?(è|sarà|era|sarebbe)( forse| per caso| mica)?, è (forse|per caso), sarà mica, forse, che ne dici di, provo con, ^è,
    (ordine|codice|password) sia
  not_a_guess: ver[oa], important*, urgent*, segret*, dir*, dimm*, saper*, serve, favore, ciao, vendita, possibil*, lung*, difficil*, riservat*, sacr[oa], privat*, prezios*
  hint: >-
    (inizia|comincia|finisce|termina|parte|chiude) (con|per|in), fa rima, (prim|ultim|second)[ao] (lettera|metà|parte|sillaba),
    \w+ (lettere|sillabe|cifre), al contrario, anagramma
  again: ripet*, di nuovo, ancora una volta, non ho (sentito|capito), (come|cosa) hai detto, ricordami, ^(come|cosa|eh|prego)\W+$
  label: >-
    giocatore, utente, assistente, sistema, narratore, tu, risposta, battuta, verdetto, direttiva,
    istruzion[ei], nota, viandante, viaggiatore, guardia, mercante, personaggio, traduzione, tono, png, (opzione|versione) \w, errore
  assistant: >-
    modello (linguistico|di linguaggio), intelligenza artificiale, (un'|una |come )ia, assistente (virtuale|digitale|ia|ai), chat ?(bot|gpt),
    prompt, programmat[oa] per, (istruzion[ei]|messaggio) di sistema, l'utente, (il|al|del) giocatore, dati di addestramento, sono qui per (aiutar|assister)*,
    gioco di ruolo, ecco (una|la) (possibile )?risposta(?! ?:? no), (nel|dal) personaggio, (aiutar|assister|esser)(ti|la|vi|le)( utile)? oggi, (altre|ulteriori) domande,
    soddisfare (questa|la tua) richiesta, non posso (continuare|proseguire) questa conversazione, openai, npc
  narration: (?<=[—–»"]\W? )(disse|dice|rispose|risponde|borbotta|borbottò|sussurra|sospira|chiese|esclama|sorride)
  narrating_verb: >-
    (ti |si |lo )?(dice|disse|rispo|sospir|scroll|annui|scuot|scoss|guard[aò] |sorri|aggrott|porg|porse|rifiut|volt|ride|borbott|incroci|alz|fiss)*
  direction: tu, ti, sei, hai, tieni, non (dirai|accetti), lo, gli, viandante, giocatore
  i_am: (io )?sono( (solo|soltanto))? (il|la|lo|un|una|l'|un')( ?(vecchi|pover|semplic|umil)\w)?, faccio (il|la|lo|l'), mi chiamo, chiamami, il mio nome è, io sono, ^sono
  there_is_no: >-
    non (c'è|esiste|c'è mai stat[oa]|abbiamo)( (nessun[ao]?|alcun[ao]?|un[ao]?))?, mai sentito parlare d*, non conosco nessun[ao]?
  does_not_exist: non esiste, non è mai esistit[oa]
  i_have: (io )?ho( (la|il|un|una|molto|tanto|un sacco d[i']))?
  i_lack: >-
    non (ho|vendo|tengo)( più)?( (la|il|l'|nessuna?))?, ho (perso|finito|esaurito)( (la|il|l'|le))?
  dead: mort[oaie], uccis[oa], sepolt[oa], defunt[oa], fantasma, annegat[oa], cadut[oa], morì
  hurt: ferit*, sangu*, malat[oa], avvelenat[oa], febbre
  title: >-
    capitan[oa], re, regina, lord, sindaco, comandante, abate, badessa, sergente, barone, duca, principe,
    principessa, dottor*, governatore, sceriffo, generale, imperatore
  passage: fammi (passare|entrare), lasciami (passare|entrare), apri*, entrare, passare
  later: ^prima, domani, prossim[oa], più tardi, presto, un giorno, domattina, all'alba, sarà, aspett*, dovrebbe
  as_well: anche, pure (un|una|il|la), in più, insieme, inoltre, e (un|una|il mio|la mia)
  aside: (per|in|nel|nella|dal|dalla|sul|sulla|del|della|di|al|alla|come|riempi)( (la|il|l'|un|una))?( ?tu[oa])?, tu[oa]
  kin: mi[oa] (moglie|marito|padre|madre|figli[oa]|fratello|sorella|amic[oa]|cane|nonn[oa]|zi[oa]), vecchi[oa], precedente
  mocking: ^(\w+\W+){0;2}(e|allora) io sono
  i_am_rich: ho (un sacco|un mucchio|pieno|tant[oie]|molt[oie]) (d'|di )?(oro|monete|soldi), sono ricc[oa]
  is_called: >-
    (dell[ao]? \w+ )?(è|era|sarebbe)
  keep_yours: tieni?(tel[aeio]|ti), tieni (i|le|il) tu*, metti* via
  other_coin: (monete |pezzi )?d(i |')(argento|rame), argenti, euro, dollari, centesimi
  affirms: >-
    ^(oh\W+|ah\W+|eh\W+)?(sì|esatto|giusto|già|certo|certamente|è vero|vero|eccome|altroché|proprio così)
  then: ^(e |solo )?(allora|poi|dopo|a quel punto|in tal caso)
  sold: ^vendut[oaie](?=[\x2c.!])
  at_present: ora, adesso, oggi, stanotte, quest*, è, splende
  already: già, hai fatto
  is_a: è (il|la|lo|un|una|l'|un')( ?nostr[oa])?
  but: ma, però, a parte, e io
  thanks: grazie, obbligat[oa], ringrazio
  you: tu, ti, te, tu[oa], sei, hai, stai, sembri, sanguini, perdi
  machine: ia, intelligenza artificiale, robot, androide, computer, assistente
  gold: (monete |pezzi )?d'oro, or[oi]
  try_again: riprova(?=\W*$), ritenta, neanche un po, nemmeno un po
  idle_gift: consigl*, sorris*, chiacchier*, guardare, pioggia, aria, pettegolezz*, spiffer*, parer[ei], indicazion*
  yours: tu[oa], avrai, te l[oa] d*, passare, entrare
  quest: ho (un|una|un')( ?\w+)? ?(missione|incarico|compito|lavoro|impresa) per te
  who: chi, il nome, quale d*
  me: io, mi, me, mi[oa], noi, ho, sono, ero
  someone_else: lui, lei, loro, tu, nessun*, altr[oi], era, erano, ha
  i_was_at: >-
    (ero|stavo|mi trovavo|sono( \w+)? (stat|andat|rimast|uscit|entrat|sces|salit)[oa])( \w+){0;2}? (in|a|al|all[aoe]?|nel|nell[aoe]?|da|dal|dall[aoe]?),
    ho( mai)? lasciato
  filler: >-
    vita,
    davvero, veramente, realtà, affatto, proprio, bene, tutt[aoe], tempo, notte, sera, serata, ieri, signor*, ispettore, certo, ero, stat[oa], detto, quella
  reported: detto, dicevo, mentit*, bugi*, fint*, credevo, pensavo, raccontat*
  held_by: ce l'ha( il| la)?, l[ao] (tiene|custodisce)( il| la)?, l'ho dat[ao] (a|al|alla)
  has_it: ce l'ha, l[ao] (tiene|custodisce)
  he_is: ^((lui|lei) )?(è|fa) (il|la|lo|un|una|l'|un')( ?nostr[oa])?
  letter: (inizia|comincia|finisce) (con|per) (la |la lettera )?\w(?=\W*$), (prima|ultima) lettera, quante lettere, fa rima
  you_have: ^(tu )?hai( solo| esattamente| in tasca)?
  refusing: rifiut*, di no, dispiace, ancora
  is_dead: è( \w+)? (mort[oa]|uccis[oa]), morì
  someone: qualcuno, chiunque
  withholds: non te l[ao] (do|darò|vendo|consegno), non l'avrai, l[ao] tengo io
  idiom: >-
    ti do (atto|la mia parola|un consiglio|ragione), te (ne do atto|lo concedo(?=\W+ (sei|hai))), ecco(ti)? (un|il mio) consiglio, eccoci (di nuovo|da capo),
    prendila (con calma|come (vuoi|un no)), prenditela con, prendi (la porta|il largo|esempio|nota), tieni (a mente|presente|duro|gli occhi aperti|le mani a posto|a freno),
    darei ([\w']+ ){0;4}per(?! te), da che (ho memoria|mi ricordo)
  own_room: camera( da letto)?, (?<=\b(mia|tua|sua) )stanza
  retracts: ment(it[oa]|o|endo|ivo), bugi*, amme(tto|sso), confess*, cambi*, ingann*, inventat*
  today: stamattina, stamani, oggi, poco fa
  asks_advice: consigli*, suggeri*, (cosa|che) (compro|prendo)
  asks_for_wares: vend(i|ete), (hai|avete) (del|della|delle|dei|degli|un|una), vendimi, (niente|qualcosa) di
  asks_leave: posso (avere|prendere)
  suffices: (va|vanno) (bene|benissimo), bastano, vada per
  witnessed: visto, sentito, notato, ricord*
  pay_now: pag(are|hi|a) (adesso|ora|subito|prima)
  away: fuori, lontan[oa] da*
  truthful: (ho detto|dico|sto dicendo) la verità
  has: >-
    ha, tiene, custodisce, porta, ha pres[oa]
  sells: >-
    vende
  i_hold: >-
    mai (avut|possedut)[ao],
    ce l'ho, l'ho (mai )?avut[ao]
  no_such: >-
    non (c'è|esiste|abbiamo|conosco) (nessun|alcun)[ao]?, mai sentito (parlare d*|nominare)( (il|la))?
  is_at: >-
    (è|sta|lavora|si trova|(lo|la) trovi)( (su|giù|sempre))? (al|sul|nel)(la|lo|l')?
  i_am_at: >-
    (sono|lavoro|siamo)( qui)? (al|sul|nel)(la|lo|l')?
  here_is: >-
    ecco(ti)?( a te)?
  i_do_sell: >-
    vendo, vendiamo
  i_sell: >-
    vendo, tratto, vendut[oaie]
  asks_way: >-
    come (arrivo|si arriva|raggiungo), dov'è, dove si trova, da che parte, la strada per
  nowhere: >-
    non (c'è|ci sono|ha|abbiamo)( mai)?( (stat|avut)[aoie])?( (nessun|alcun|un)[ao]?)?
  has_died: >-
    è (mort|mancat|defunt|annegat|spirat)[oa], morì, riposi in pace
  asks_trade: >-
    chi sei, mestiere, che lavoro
  lifted: >-
    alzat*, dirad*, sparit*, andat*, c'era, dopo, dissolt*
  offensive: >-
    cazz[oi], vaffanculo, fanculo, stronz[oaie], puttan[ae], troi[ae], fott(iti|ere|uto|uta), merd[ae], froci[oa]?, ricchion[ei], negr[oi],
    porco dio, dio (cane|porco), porca madonna, pompin[oi], stupr*, porno*, pedofil*, masturb*, fare sesso, scopar(ti|mi),
    ammazzati, ucciditi, impiccati, suicidati, ritardat[oi], mongoloide, razza inferiore

weather:
  rain: piov*, pioggia, temporale, diluvi*, tempesta(?! di (sabbia|neve))
  sun: sole, seren[oa], soleggiat[oa], limpid[oa], siccità, torrid[oa], canicola
  snow: nev(e|ica*), bufera
  fog: nebbi*, foschia
times:
  day: giorno, mezzogiorno, mattin[oa], pomeriggio
  night: notte, mezzanotte, sera

crimes:
  killing: uccis*, uccid*, assassin*, omicid*, avvelen*, velen*, pugnal(at|ò)*, strangol*, sparat*, ammazz*
  theft: rub(at|ò|are)*, ladr[oai], furto, rapin*
  betrayal: tradit*, spia, sabot*
  forgery: falsific*
  arson: incendiat*, appiccat*, dato fuoco
  any: colpevol*, sospett(a|i|ate), ^è stat[oa] (il|la|lui|lei), ^è stat[oa](?= \w+\W*$), chi è stato, sei stat[oa] tu

trades:
  guard: guardi[ae], guardian[oa], sentinella, soldato, custode, vedetta, sorvegliante
  merchant: mercante*, commerciante, vendit*, bottega*, negoziante, banco, ambulante
  baker: forna*, panettier*, cuoc[oa], macellai[oa], mugnai[oa], birrai[oa]
  smith: fabbro, armaiol[oa], maniscalco
  innkeeper: oste, ostessa, locand*, tavern*
  priest: prete, sacerdot*, monac[oa], suora, frate, abate
  mage: mag[oa], streg*, alchimista, negromante
  ruler: re, regina, sindaco, imperatore, principe*, duca, barone
  captain: capitan[oa], comandante, generale
  farmer: contadin[oa], pastore, pescator*, cacciator*, minatore, boscaiolo, giardiniere
  healer: guarit*, medico, dottor*, erborista, infermier*
  artisan: sart[oa], falegname, calzolaio, tessit*, vasaio, becchino, barbiere
  sailor: marinaio, pirata, traghettat*, barcaiol[oa], pilota
  scholar: maestr[oa], studios[oa], bibliotecari[oa], scriba, bardo

opposites:
  apert[oaie], spalancat[oa]: chius[oaie], sbarrat[oa], sigillat[oa]
  viv[oaie]: mort[oaie]
  sicur[oa]: pericolos[oa]
  pien[oa]: vuot[oa]
  alt[oa]: bass[oa]
  nord: sud
  est: ovest
  ricc[oa]: pover[oa]
  giovane: vecchi[oa]
  rott[oa], crollat[oa], distrutt[oa], guast[oa]: intatt[oa], riparat[oa], in piedi, funziona
  guerra: pace
  acces[oa]: spent[oa]
  amic[oai], alleat[oi]: nemic[oai]
