"""Today's deal: the same cards and opponents for everyone, once a day."""
