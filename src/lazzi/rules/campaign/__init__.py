"""The game master proposes, and these rules dispose."""
