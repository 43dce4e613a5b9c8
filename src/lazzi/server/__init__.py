"""`lazzi serve`: the game over HTTP."""
