"""Coins, the furniture shop and apartments."""
