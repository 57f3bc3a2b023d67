"""A player's page, and downloading or erasing their data."""
