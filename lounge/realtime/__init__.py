"""What every live page needs, and nothing about Whot."""
