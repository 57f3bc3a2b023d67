"""Which wins count, and the boards."""
