"""`lazzi pack`: one folder that a game starts, on a machine with no Python and no network."""
