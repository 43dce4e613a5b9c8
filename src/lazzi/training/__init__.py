"""Teach a small model to speak for one world."""
