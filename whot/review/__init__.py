"""Hints and reviews. Both judge a position from one seat's view, and from nothing else."""

from whot.review.advice import Hint, hint

__all__ = ["Hint", "hint"]
