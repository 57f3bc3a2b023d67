"""The house's editions, numbered from 1. A released edition's choices never change.

A game keeps the edition that it was dealt with, so everyone who plays a shared deal meets the same
opponents. docs/developers/adding.md says how to add one.
"""

EDITION = 2
"""The newest, which plays every new deal."""
