"""Bots that play any world, and a score of what they got away with."""
