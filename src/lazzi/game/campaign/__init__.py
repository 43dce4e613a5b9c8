"""A game under a game master, on the same log, validator and model as any other."""
