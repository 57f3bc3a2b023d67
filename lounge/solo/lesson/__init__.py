"""Learn in two minutes: a guided game from a prepared deal."""
