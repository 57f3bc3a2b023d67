import secrets
from typing import Any, NoReturn

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from lounge.lib.phrases import stored
from lounge.tables.models import Table

APPEND_ONLY = "The ledger is append-only"


def new_link() -> str:
    return secrets.token_urlsafe(9)


class Furniture(models.Model):
    """A Whot table to buy or to win.

    A new one needs a migration for its row, a `.look-SLUG` rule in home-tables.css, and a cloth
    and a card back in static/img/home.
    """

    slug = models.SlugField(unique=True, editable=False)
    name = models.CharField(max_length=40)
    blurb = models.CharField(max_length=120, blank=True)
    price = models.PositiveIntegerField(help_text="In coins.")
    on_sale = models.BooleanField(default=True, help_text="Those who own it keep it either way.")
    is_prize = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["is_prize", "price", "pk"]
        verbose_name_plural = "furniture"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.is_prize and self.on_sale:
            raise ValidationError({"on_sale": "This is a prize, which the shop does not sell."})


class LedgerQuerySet(models.QuerySet["LedgerEntry"]):
    def total(self) -> int:
        return int(self.aggregate(total=models.Sum("amount", default=0))["total"])

    def update(self, **changes: Any) -> NoReturn:
        raise TypeError(APPEND_ONLY)

    def delete(self) -> NoReturn:
        raise TypeError(APPEND_ONLY)


class LedgerEntry(models.Model):
    """Coins in or out. An entry goes only with its account, and a purchase is its own receipt."""

    class Reason(models.TextChoices):
        WELCOME = "welcome", gettext_lazy("Welcome")
        FINISH = "finish", gettext_lazy("Finished a game")
        WIN = "win", gettext_lazy("A counted win")
        PURCHASE = "purchase", gettext_lazy("Bought a table")
        CORRECTION = "correction", gettext_lazy("A win taken off the board, or put back")
        PRIZE = "prize", gettext_lazy("Won a prize")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    amount = models.IntegerField()
    reason = models.CharField(max_length=10, choices=Reason)
    game = models.ForeignKey("tables.Game", models.PROTECT, null=True, related_name="+")
    furniture = models.ForeignKey(Furniture, models.PROTECT, null=True, related_name="purchases")
    # What a prize was for, which is paid for once.
    prize_for = models.CharField(max_length=40, blank=True, default="")
    at = models.DateTimeField(default=timezone.now)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["user", "at"], name="a_days_earnings")]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "game", "reason"],
                condition=~models.Q(reason="correction"),
                name="a_game_pays_once",
            ),
            models.UniqueConstraint(fields=["user", "furniture"], name="bought_once"),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(reason="welcome"), name="welcomed_once"
            ),
            models.UniqueConstraint(
                fields=["user", "prize_for"], condition=models.Q(reason="prize"), name="paid_once"
            ),
        ]

    def __str__(self) -> str:
        if self.furniture:
            text = _("Won %(table)s") if self.prize_for else _("Bought %(table)s")
            return text % {"table": stored(self.furniture.name)}
        return self.get_reason_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(APPEND_ONLY)
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(APPEND_ONLY)


class Apartment(models.Model):
    class Door(models.TextChoices):
        OPEN = "open", pgettext_lazy("a door", "Open")
        KNOCK = "knock", pgettext_lazy("a door", "Knock first")
        CLOSED = "closed", pgettext_lazy("a door", "Closed")

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    link = models.CharField(max_length=16, unique=True, default=new_link)
    door = models.CharField(max_length=6, choices=Door, default=Door.OPEN)
    # What stands in the room. Packed away, the table is kept for the sake of its house rules.
    furniture = models.ForeignKey(Furniture, models.PROTECT, null=True, related_name="+")
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return _("%(owner)s’s place") % {"owner": self.owner.name}

    def get_absolute_url(self) -> str:
        return reverse("home:room", args=[self.link])

    @property
    def table_in_use(self) -> Table | None:
        """The table, unless it is packed away or staff have closed it."""
        return self.table if self.furniture_id and self.table and not self.table.closed_at else None

    @property
    def topic(self) -> str:
        return f"home.{self.pk}"


class HomeTable(models.Model):
    """Every table that has stood in an apartment: a new link brings a new table code."""

    KIND = "home"

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="home")
    apartment = models.ForeignKey(Apartment, models.SET_NULL, null=True, related_name="tables")

    def __str__(self) -> str:
        return str(self.table)

    @property
    def stands_in(self) -> Apartment | None:
        """Its apartment, unless it has been retired from there."""
        current = self.apartment and self.apartment.table_id == self.table_id
        return self.apartment if current else None


class Visit(models.Model):
    """Someone who has been to an apartment, and what its owner has decided about them."""

    class Status(models.TextChoices):
        WALKED_IN = "walked-in"
        LET_IN = "let-in"
        SHOWN_OUT = "shown-out"

    apartment = models.ForeignKey(Apartment, models.CASCADE, related_name="visits")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WALKED_IN)
    since = models.DateTimeField(default=timezone.now)
    finishing = models.BooleanField(default=False, help_text="The door closed during their game.")

    class Meta:
        ordering = ["since", "pk"]
        constraints = [models.UniqueConstraint(fields=["apartment", "user"], name="one_visit_each")]

    def __str__(self) -> str:
        return f"{self.user.name} at {self.apartment}"
