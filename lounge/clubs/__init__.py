"""Clubs: one link for a group, a table for everyone, and a champion every month."""
