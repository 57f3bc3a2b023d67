"""Ratings, and the running count of results that a profile shows."""
