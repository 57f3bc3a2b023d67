"""The ladder: a trip across Lagos, one stop at a time."""
