"""Saves as append-only logs, shared worlds and the review queue, on SQLite or PostgreSQL."""
