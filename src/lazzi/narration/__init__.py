"""From a verdict to a prompt, and from a model's stream to sentences."""
