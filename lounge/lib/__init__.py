"""Plumbing that knows neither people nor Whot."""
