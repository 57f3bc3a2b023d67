"""The Whot Lounge site."""
