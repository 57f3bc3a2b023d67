"""A token bucket: a steady rate, with room for a burst."""


class Bucket:
    __slots__ = ("_at", "_burst", "_rate", "tokens")

    def __init__(self, a_second: float, burst: int) -> None:
        self.tokens = float(burst)
        self._rate, self._burst, self._at = a_second, burst, 0.0

    def has_token(self, now: float) -> bool:
        """The caller takes one from `tokens` if it goes ahead."""
        self.tokens = min(self.tokens + (now - self._at) * self._rate, self._burst)
        self._at = now
        return self.tokens >= 1
