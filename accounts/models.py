from __future__ import annotations

from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.contrib.sessions.models import Session
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from accounts import avatars, names
from accounts.events import KINDS, Event
from lounge.lib import text

RENAMED = "renamed"
LONGEST_AGENT = 300


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet[User]:
        """The account with this name, however typed. An old name lasts until its owner is told."""
        key, folded = names.key(name), names.fold(name)
        renamed = Notice.objects.unread().filter(kind=RENAMED).values_list("user", "values")
        found = [
            *self.filter(name_key__in={key, folded}).values_list("pk", "username"),
            *((pk, change["old"]) for pk, change in renamed if names.key(change["old"]) == key),
        ]
        # Two older accounts may have spellings that now share a key. Each signs in with its own.
        exact = [pk for pk, spelling in found if names.fold(spelling) == folded]
        return self.filter(pk__in=exact or [pk for pk, _ in found[:1]])

    def passing_for(self, name: str) -> models.QuerySet[User]:
        near = self.filter(name_skeleton=names.glance(name)).values_list("pk", "username")
        return self.filter(pk__in=[pk for pk, other in near if names.are_alike(name, other)])

    def search(self, typed: str) -> models.QuerySet[User]:
        """Those with this in their name as it is shown, typed with or without its accents."""
        if not (outline := names.outline(typed)):
            return self.none()
        # A guest who has taken a name can still be found by their number.
        return self.filter(
            models.Q(name_outline__contains=outline) | models.Q(name_key=names.key(typed))
        )

    def get_by_natural_key(self, username: str | None) -> User:
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """A member, or a guest: an account with no password, which is kept by a cookie."""

    first_name = last_name = None  # type: ignore[assignment]

    username = models.CharField("name", max_length=60, unique=True, validators=[names.validate])
    name_key = models.CharField(max_length=180, unique=True, editable=False)
    # `names.glance` of the name, by which to find the few names that may look like it.
    name_skeleton = models.TextField(db_index=True, editable=False)
    name_outline = models.TextField(editable=False)
    is_guest = models.BooleanField("guest", default=False)
    # Not unique, so that a guest who never comes back keeps no name from anybody.
    nickname = models.CharField(max_length=names.LONGEST, blank=True)
    avatar = models.CharField(max_length=16, blank=True, default=avatars.random_code)

    # Whether to say ball, angle and carpet. With no choice made, each table decides.
    local_words = models.BooleanField(null=True, blank=True)
    # How fast the house plays for them: relaxed, brisk or instant. Empty until they choose.
    speed = models.CharField(max_length=8, blank=True, default="")
    # As their browser last gave it. `zones` is the way to read it.
    time_zone = models.CharField(max_length=64, blank=True, default="", editable=False)

    # An address waits here until its owner confirms it, and then becomes `email`.
    new_email = models.EmailField(blank=True, editable=False)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    invited_to_keep = models.BooleanField(default=False, editable=False)

    # The language that they chose, if any, and otherwise the one that their browser last asked for.
    language = models.CharField(max_length=16, blank=True, default="")
    browser_language = models.CharField(max_length=16, blank=True, default="")

    # `is_active` says whether they are suspended. With no end, it is for good.
    suspended_until = models.DateTimeField(null=True, blank=True)
    suspended_for = models.CharField("reason", max_length=300, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    # Not stored. The one session that saving a new password leaves signed in.
    staying_session: str | None = None

    class Meta:
        verbose_name = "player"
        indexes = [
            models.Index(fields=["date_joined"], name="joined_by_date"),
            models.Index(
                fields=["suspended_until"],
                condition=models.Q(suspended_until__isnull=False),
                name="suspensions_that_end",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.username = names.tidy(self.username)
        # Of two older accounts whose spellings now share a key, the second keeps its old key.
        if self.name_key != names.fold(self.username):
            self.name_key = names.key(self.username)
        self.name_skeleton = names.glance(self.username)
        self.name_outline = names.outline(self.name)
        fields = options.get("update_fields") or ()
        if "username" in fields:
            options["update_fields"] = {*fields, "name_key", "name_skeleton", "name_outline"}
        elif "nickname" in fields:
            options["update_fields"] = {*fields, "name_outline"}
        super().save(**options)

    def get_absolute_url(self) -> str:
        return profile_of(self.pk)

    @property
    def name(self) -> str:
        return display_name(self.username, self.nickname, self.is_guest)

    @property
    def is_nameless(self) -> bool:
        """Whether this is a guest who is still only a number."""
        return self.is_guest and not self.nickname

    @property
    def has_other_ways_in(self) -> bool:
        """Whether a guest would still have the account without this browser."""
        return self.devices.count() > 1 or self.passkeys.exists()

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Device(models.Model):
    """A browser in which a person is signed in. Every kind of sign-out deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    # Its User-Agent header, and its `idempotency.browser_id`.
    agent = models.CharField(max_length=LONGEST_AGENT, blank=True)
    browser = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"Device {self.pk}"

    @staticmethod
    def agent_of(request: HttpRequest) -> str:
        return text.clean(request.headers.get("User-Agent", "")[:LONGEST_AGENT])[:LONGEST_AGENT]

    @property
    def used_at(self) -> datetime:
        """To within a day, which is how often a session is renewed."""
        return self.session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)


class Passkey(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="passkeys")
    # In base64url, as a browser gives it.
    credential_id = models.CharField(max_length=1364, unique=True)
    public_key = models.BinaryField()
    sign_count = models.PositiveBigIntegerField()
    # The User-Agent header of the browser that added it.
    agent = models.CharField(max_length=LONGEST_AGENT, blank=True)
    added_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Passkey {self.pk}"


class Link(models.Model):
    """A link that works once. Only a digest of its token is stored. See `accounts.links`."""

    class Purpose(models.TextChoices):
        MOVE = "move"
        RESET = "reset"
        EMAIL = "email"
        STAFF = "staff"

    # Empty for the link that makes the first staff account.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    purpose = models.CharField(max_length=8, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # For a move: the device that made it, and the page that it leads to.
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    next_page = models.TextField(default="/")
    # The address that it was mailed to.
    email = models.EmailField(blank=True)

    def __str__(self) -> str:
        return f"Link {self.pk}"


class HeldName(models.Model):
    """A keyed digest of a name that is not free. `held_names` is the way to use it."""

    digest = models.CharField(max_length=64, db_index=True)
    until = models.DateTimeField()
    taken_from = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Held name {self.pk}"


class NoticeQuerySet(models.QuerySet["Notice"]):
    def unread(self) -> NoticeQuerySet:
        return self.filter(read_at=None).exclude(expires_at__lte=timezone.now())

    def not_caused_in(self, browser: str) -> NoticeQuerySet:
        """Without the `AccountEvent`s that this `idempotency.browser_id` brought about."""
        return self.exclude(values__has_key="browser", values__browser=browser) if browser else self

    def on(self, event: type[Event], subject: models.Model | None = None) -> NoticeQuerySet:
        """Those on this event's topic: about one subject, or else about any."""
        if event.subject_model and subject is None:
            return self.filter(about__startswith=f"{event.topic}:")
        if about := event.about(subject.pk if subject else None):
            return self.filter(about=about)
        return self.filter(kind=event.kind)


class Notice(models.Model):
    """An `Event` that a person was told. Every page shows it until they say they have read it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=40, db_index=True)
    # The event's topic, then a colon and its subject's id if it has one.
    about = models.CharField(max_length=200, blank=True, db_index=True)
    who = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    values = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    # Whether it is to go as an alert, which it is until a page in view has shown it.
    alerting = models.BooleanField(default=False)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @cached_property
    def event(self) -> Event | None:
        """None if its subject was deleted while it was being sent."""
        kind, subject = KINDS[self.kind], None
        if kind.subject_model and self.about:
            subjects = kind.subject_model._default_manager
            if (subject := subjects.filter(pk=self.about.partition(":")[2]).first()) is None:
                return None
        # Lazy, since the event is made once and may be worded in several languages.
        who = self.who or User(username=_("A former player"))  # type: ignore[misc]
        # Few events need their reader, who would cost a query.
        reader = SimpleLazyObject(lambda: self.user)
        return kind.from_values(self.values, subject, who).read_by(reader)

    @property
    def text(self) -> str:
        return self.event.words() if self.event else ""

    @property
    def action(self) -> str:
        """Where its button posts, if it has one."""
        button = self.event.button() if self.event else None
        return button.action if button else ""


def display_name(username: str, nickname: str, is_guest: bool) -> str:
    """What other players see. No member's name has brackets, so no guest can pass for one."""
    return f"{nickname} (guest)" if is_guest and nickname else username


@lru_cache(4096)
def profile_of(user_id: int) -> str:
    """Cached, because a list of people spends a tenth of its time in `reverse`."""
    return reverse("profiles:profile", args=[user_id])
