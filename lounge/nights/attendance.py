"""Who has joined a night, and who is there to be seated."""

from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names, notices
from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.lib.querysets import compiled_once
from lounge.nights.changes import changing
from lounge.nights.models import MOST_PLAYERS, Entrant, Night, RoundGame, Score
from lounge.nights.notices import StartingSoon
from lounge.realtime import presence
from lounge.realtime.models import Presence
from lounge.tables import actions
from lounge.tables.models import Seat

NEAR = timedelta(minutes=10)

# Cached, because each new name is compared with every entrant's while the night is locked.
_glance = lru_cache(4096)(names.glance)


def check_unfinished(night: Night) -> None:
    if night.ended_at:
        raise RefusedError(_("This night is over."))


def check_open(night: Night, user: User | None) -> None:
    """Raise RefusedError unless this person, or with None a newcomer, may join."""
    entrant = night.entrants.filter(user=user).first() if user else None
    if entrant and entrant.status == Entrant.Status.REMOVED:
        raise RefusedError(_("The organiser removed you from this night."))
    check_unfinished(night)
    if entrant and entrant.status == Entrant.Status.IN:
        return
    if not (night.takes_players or (entrant and entrant.scores.exists())):
        raise RefusedError(_("The last round has been dealt, so it is too late to join."))
    check_room(night)


def check_room(night: Night) -> None:
    if night.entrants.filter(status=Entrant.Status.IN).exclude(user=None).count() >= MOST_PLAYERS:
        text = ngettext(
            "This night is full: it takes %(most)s player.",
            "This night is full: it takes %(most)s players.",
            MOST_PLAYERS,
        )
        raise RefusedError(text % {"most": MOST_PLAYERS})


def check_name(night: Night, nickname: str, guest: User | None) -> None:
    if is_name_taken(night, nickname, guest):
        text = _("Somebody at %(night)s is called %(name)s. Add an initial.")
        raise ValidationError(text % {"night": night.name, "name": nickname}, names.CLASH)


def is_name_taken(night: Night, nickname: str, guest: User | None) -> bool:
    """Whether anybody else in the standings has this guest's name, or one that looks like it."""
    return is_among(nickname, listed(night).exclude(user=guest))


def is_among(nickname: str, rows: QuerySet[Any]) -> bool:
    """Whether the `user` of any of these rows has this name, or one that looks like it."""
    if not nickname:
        return False
    others = rows.exclude(user=None)
    taken = (
        chosen or username
        for chosen, username in others.values_list("user__nickname", "user__username")
    )
    return any(
        _glance(name) == _glance(nickname) and names.are_alike(nickname, name) for name in taken
    )


def join(night: Night, user: User) -> None:
    """Raises as `check_open` and `check_name` do."""
    with changing(night) as night:
        check_open(night, user)
        if not playing(night).filter(user=user).exists():
            check_name(night, user.nickname, user)
            night.entrants.update_or_create(user=user, defaults={"status": Entrant.Status.IN})
            check_in(night, user)


def withdraw(night: Night, user: User) -> None:
    """They keep their points, are seated no more, and may join again."""
    with changing(night) as night:
        if not night.ended_at:
            playing(night).filter(user=user).update(status=Entrant.Status.WITHDRAWN)
            notices.withdraw(user.pk, StartingSoon, night)
    leave_table(night, user)


def leave_table(night: Night, user: User) -> None:
    """Have the house take their seat at this night's table. Call it outside a transaction."""
    games = RoundGame.objects.filter(night=night, round=night.round).values("game")
    if Seat.objects.live().filter(user=user, table__game__in=games).exists():
        actions.leave(user)


def check_in(night: Night, user: User) -> None:
    if not night.ended_at:
        presence.check_in(night.topic, user.pk)


def is_near(night: Night) -> bool:
    """Whether a round may be dealt soon enough that entrants should leave other tables."""
    if not night.has_more_to_deal:
        return False
    return night.is_running or night.due_at is None or night.due_at < timezone.now() + NEAR


def listed(night: Night) -> QuerySet[Entrant]:
    """Those who are in, and those who left after they had been seated."""
    has_sat = Exists(Score.objects.filter(entrant=OuterRef("pk")))
    return night.entrants.filter(
        Q(status=Entrant.Status.IN) | Q(has_sat, status=Entrant.Status.WITHDRAWN)
    )


def playing(night: Night | int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(night=night, status=Entrant.Status.IN, user__is_active=True)


def present(night: Night) -> QuerySet[Entrant]:
    """Those with the night's page or one of its tables open, or who loaded the page just now."""
    return _present(night.pk, night.topic)


def present_ids(night: Night) -> set[int]:
    return set(_present_ids(night.pk, night.topic))


def _present(night_id: int, topic: str) -> QuerySet[Entrant]:
    return playing(night_id).filter(user__in=Presence.objects.at(topic).values("user"))


@compiled_once
def _present_ids(night_id: int, topic: str) -> QuerySet[Entrant, int]:
    return _present(night_id, topic).values_list("pk", flat=True)


def absent(night: Night) -> QuerySet[Entrant]:
    return playing(night).exclude(user__in=Presence.objects.at(night.topic).values("user"))


def seats_elsewhere(night: Night) -> QuerySet[Seat]:
    """The live seats that its players hold at tables which are not the night's."""
    own = night.round_games.filter(round=night.round).values("game__table")
    return Seat.objects.live().filter(user__in=playing(night).values("user")).exclude(table__in=own)
