"""A stored game: its log, the state that the log adds up to, and what is due next."""
