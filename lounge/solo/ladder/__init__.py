"""The ladder: a trip across Lagos, one stage at a time."""
