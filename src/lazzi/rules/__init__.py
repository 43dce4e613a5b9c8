"""Pure, deterministic rules: no I/O, clock or model."""
