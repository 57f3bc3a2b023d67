from typing import Any

from django.dispatch import Signal


def collect(signal: Signal, **named: Any) -> list[Any]:
    """Send a signal whose receivers each give an iterable, and join what they give."""
    answers: list[tuple[Any, Any]] = signal.send(None, **named)
    return [item for _, items in answers for item in items]
