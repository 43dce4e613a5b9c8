visitor: il forestiero
addressed: "Al forestiero è stato detto: «{text}»"
keeper: Cantastorie
keeps: Conosci tutte le storie di {title} e ami raccontarle.
lines:
  - Fammi pensare. Intanto raccontami altro.
  - Ti ascolto. Continua.
  - Non so bene che dire. Tu che ne pensi?
  - Non è facile rispondere. Cos'altro hai in mente?
  - Dammi un momento. Perché lo dici?
  - Ne riparleremo. Cosa vorresti fare adesso?
