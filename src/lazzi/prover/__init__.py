"""Explore every state that a world can reach, through the rules that decide it in play."""
