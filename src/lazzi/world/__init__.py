"""Read an author's YAML into a frozen, typed world."""
