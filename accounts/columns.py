"""A list of people needs few of a user's columns, and reading them all takes twice as long."""

from accounts.models import User

# These give a user's `name`, face and profile.
SHOWN = ("id", "username", "nickname", "is_guest", "is_active", "avatar")
_OTHERS = [field.name for field in User._meta.concrete_fields if field.name not in SHOWN]


def shown(relation: str) -> list[str]:
    """For `only`, on the way to a user."""
    return [f"{relation}__{column}" for column in SHOWN]


def unshown(relation: str) -> list[str]:
    """For `defer`, on the way to a user."""
    return [f"{relation}__{column}" for column in _OTHERS]
