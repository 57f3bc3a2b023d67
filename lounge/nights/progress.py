"""Advancing a night. Any process may, at any time: each step is one transaction on its locked row,
and what is due is worked out from the database alone."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts import notices
from lounge.nights import attendance, reminders, repeats, rounds, scoring, standings, telling
from lounge.nights.changes import changing
from lounge.nights.models import Entrant, Night, NightQuerySet, RoundGame
from lounge.nights.notices import NotHeld, RanOutOfPlayers, StartingSoon

# WHOT_HOUSE_PACE scales it.
BREAK = timedelta(seconds=20)
# A pause ends by itself, in case the organiser has gone.
LONGEST_PAUSE = timedelta(minutes=15)
# How long a night waits for two players: at its start, and then before any round.
WAIT_TO_START = timedelta(minutes=30)
WAIT_TO_GO_ON = timedelta(minutes=5)
NEVER_STARTED = timedelta(days=30)
# After a start or an outage, browsers may be this long in coming back.
RETURN = timedelta(seconds=15)


def due(within: timedelta = timedelta(0)) -> NightQuerySet:
    """The nights that have something to do now or `within` a time, the soonest first."""
    now, unscored = timezone.now(), RoundGame.objects.filter(night=OuterRef("pk"), scored=False)
    in_play = unscored.filter(game__ended_at=None)
    round_is_over = Q(phase=Night.Phase.PLAYING) & ~Exists(in_play)
    forgotten = Q(phase=Night.Phase.WAITING, due_at=None, made_at__lt=now - NEVER_STARTED)
    nights = Night.objects.unfinished()
    nights = nights.filter(Q(due_at__lte=now + within) | round_is_over | forgotten)
    return nights.order_by(F("due_at").asc(nulls_first=True))


def advance(night: Night, awake_since: datetime) -> None:
    """Do whatever is due. `awake_since` is when this process, or its database, last came up."""
    # Checked before locking, so that a night short of players is not written twice a second.
    if night.phase != Night.Phase.PLAYING and _must_wait(night, awake_since):
        return
    with changing(night) as night:
        if night.phase == Night.Phase.PLAYING:
            close_round_if_played(night)
        elif not (night.ended_at or _must_wait(night, awake_since)):
            if len(entrant_ids := rounds.available(night)) > 1 and night.due_at:
                begin_round(night, entrant_ids)
            else:
                telling.everyone(night, (RanOutOfPlayers if night.round else NotHeld)(night))
                finish(night)


def close_round_if_played(night: Night) -> None:
    """Call this, and each function below it, inside `changing`."""
    scoring.score_ended(night)
    if night.phase != Night.Phase.PLAYING or night.round_games.filter(scored=False).exists():
        return
    if night.round < night.last_round or night.final_is_next:
        begin_break(night)
    else:
        finish(night)


def begin_break(night: Night) -> None:
    length = LONGEST_PAUSE if night.paused else BREAK * settings.WHOT_HOUSE_PACE
    night.phase, night.due_at = Night.Phase.BREAK, timezone.now() + length


def begin_round(night: Night, entrant_ids: set[int]) -> None:
    if night.started_at is None:
        night.started_at = timezone.now()
        repeats.make_next(night)
    rounds.deal(night, entrant_ids)


def finish(night: Night) -> None:
    """With no final played, the standings decide. A night that never began is cancelled."""
    if not night.round:
        cancel(night)
        return
    _end(night, Night.Phase.OVER)
    # Whoever is suspended or deleted by now stays out, even once a suspension is over.
    gone = night.entrants.filter(status=Entrant.Status.IN).exclude(user__is_active=True)
    gone.filter(place=None).update(status=Entrant.Status.WITHDRAWN)
    rows = standings.read(night)
    is_settled = night.entrants.exclude(place=None).exists()
    if rows and rows[0].total.sixths and not is_settled:
        leaders = [row.entrant_id for row in rows if row.place == 1]
        night.entrants.filter(pk__in=leaders).update(place=1)


def cancel(night: Night) -> None:
    _end(night, Night.Phase.CANCELLED)
    if night.started_at is None:
        repeats.make_next(night)


def _end(night: Night, phase: str) -> None:
    night.phase, night.ended_at, night.due_at, night.paused = phase, timezone.now(), None, False
    notices.withdraw_from_all(StartingSoon, night)
    reminders.withdraw(night)


def _must_wait(night: Night, awake_since: datetime) -> bool:
    now = timezone.now()
    if night.due_at is None:
        return now < night.made_at + NEVER_STARTED
    if now < night.due_at:
        return True
    here = len(rounds.available(night))
    has_just_woken = awake_since > max(night.made_at, now - RETURN)
    if has_just_woken and here < attendance.playing(night).count():
        return True
    patience = WAIT_TO_GO_ON if night.round else WAIT_TO_START
    return here < 2 and now < max(night.due_at, awake_since) + patience
