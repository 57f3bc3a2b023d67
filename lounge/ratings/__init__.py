"""The ledger of rated games, and the ratings that it adds up to."""
