"""Sign logs, and check that they are as they were written and decided."""
