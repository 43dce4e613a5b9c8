"""What a character or a game master recalls."""
