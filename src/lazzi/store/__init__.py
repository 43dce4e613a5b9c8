"""Saves as append-only logs, and the review queue."""
