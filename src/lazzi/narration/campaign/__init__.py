"""What a game master is told, what it answers, and what is said in its stead."""
