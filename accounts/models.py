from __future__ import annotations

from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse

from accounts import avatars, names


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet[User]:
        """The account with this name, however it was typed."""
        return self.filter(name_key=names.key(name))

    def get_by_natural_key(self, username: str | None) -> User:
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """A member, or a guest: an account with no password, which lives in one browser's cookie."""

    first_name = last_name = None  # type: ignore[assignment]

    username = models.CharField("name", max_length=60, unique=True, validators=[names.validate])
    name_key = models.CharField(max_length=180, unique=True, editable=False)
    is_guest = models.BooleanField("guest", default=False)
    # Not unique, so that a guest who never comes back keeps no name from anybody.
    nickname = models.CharField(max_length=names.LONGEST, blank=True)
    avatar = models.CharField(max_length=16, blank=True, default=avatars.random_code)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.username = names.tidy(self.username)
        self.name_key = names.key(self.username)
        if "username" in (fields := options.get("update_fields") or ()):
            options["update_fields"] = {*fields, "name_key"}
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profiles:profile", args=[self.pk])

    @property
    def name(self) -> str:
        """What other players see. No member's name has brackets, so no guest can pass for one."""
        return f"{self.nickname} (guest)" if self.is_guest and self.nickname else self.username

    @property
    def is_nameless(self) -> bool:
        """Whether this is a guest who is still only a number."""
        return self.is_guest and not self.nickname

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name
