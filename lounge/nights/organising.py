"""What an organiser, or staff, can do to a night. Each is safe to do twice.

`by` is whoever does it. The others are told, in their name.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import User
from lounge.lib.commits import after_commit
from lounge.lib.errors import RefusedError
from lounge.nights import attendance, progress, repeats, rounds, telling
from lounge.nights.changes import changing, send_pages
from lounge.nights.models import Entrant, Night
from lounge.nights.notices import (
    Cancelled,
    CutShort,
    LetBackIn,
    Paused,
    Removed,
    StartedEarly,
    StartingSoon,
)
from lounge.tables import live, seating
from lounge.tables.models import Table


def start(night: Night, round_shown: str = "", by: User | None = None) -> None:
    """Deal the next round now. `round_shown` is the last that the page knew to have been dealt."""
    with changing(night) as night:
        attendance.check_unfinished(night)
        if night.phase == Night.Phase.PLAYING or round_shown not in ("", str(night.round)):
            return
        if len(entrant_ids := rounds.available(night)) < 2:
            raise RefusedError(
                _("It takes two players who have joined and are here. Share the link.")
            )
        is_early = not night.round and night.due_at and night.due_at > timezone.now()
        progress.begin_round(night, entrant_ids)
        if is_early:
            telling.everyone(night, StartedEarly(night, telling.named(night, by)), by)


def set_paused(night: Night, paused: bool, by: User | None = None) -> None:
    """A round in play is finished first."""
    with changing(night) as night:
        attendance.check_unfinished(night)
        if not (night.is_running and night.has_more_to_deal):
            raise RefusedError(_("A night can be paused only between rounds."))
        if night.paused != paused:
            night.paused = paused
            telling.the_absent(night, Paused(night, telling.named(night, by)), by)
            if night.phase == Night.Phase.BREAK:
                progress.begin_break(night)


def end_early(night: Night, *, with_final: bool, by: User | None = None) -> None:
    """Deal no more rounds. One in play is finished and counts."""
    with changing(night) as night:
        if night.phase == Night.Phase.OVER:
            return
        attendance.check_unfinished(night)
        if not night.round:
            raise RefusedError(_("Nothing has been played yet. You can cancel the night instead."))
        if night.in_final:
            raise RefusedError(_("The final is being played, and the night ends with it."))
        before = night.last_round, night.has_final
        night.cut_to, night.has_final, night.paused = night.round, with_final, False
        if (night.last_round, night.has_final) != before:
            telling.everyone(night, CutShort(night, telling.named(night, by)), by)
        if night.phase == Night.Phase.BREAK:
            (progress.begin_break if with_final else progress.finish)(night)


def cancel(night: Night, by: User | None = None) -> None:
    """There is no winner, and games in play stop."""
    with changing(night) as night:
        if night.phase == Night.Phase.CANCELLED:
            return
        attendance.check_unfinished(night)
        in_play = night.round_games.filter(game__ended_at=None).values("game")
        for table in Table.objects.filter(game__in=in_play).order_by("pk"):
            with seating.changing(table) as table:
                for user_id in table.seats.values_list("user", flat=True):
                    send_pages(user_id, night.get_absolute_url())
                seating.clear(table, Table.Cleared.CANCELLED, close=True)
            after_commit(live.at_table, table.code, lambda at: at.stop())
        telling.the_invited(night, Cancelled(night, telling.named(night, by)), by)
        progress.cancel(night)


def remove(night: Night, entrant_id: int, by: User | None = None) -> None:
    """They leave the standings, and the house takes any cards that they hold."""
    with changing(night) as night:
        attendance.check_unfinished(night)
        entrant = night.entrants.select_related("user").filter(pk=entrant_id).first()
        if entrant is None or entrant.user is None:
            raise RefusedError(_("That player is not in this night."))
        if entrant.status != Entrant.Status.REMOVED:
            entrant.had_left = entrant.status == Entrant.Status.WITHDRAWN
            entrant.status = Entrant.Status.REMOVED
            entrant.save(update_fields=["status", "had_left"])
            notices.withdraw(entrant.user.pk, StartingSoon, night)
            notices.tell(entrant.user, Removed(night, telling.named(night, by)))
    attendance.leave_table(night, entrant.user)


def let_back(night: Night, entrant_id: int, by: User | None = None) -> None:
    """Undo a removal. Their points come back, and someone who had left is not entered again."""
    with changing(night) as night:
        attendance.check_unfinished(night)
        removed = night.entrants.filter(pk=entrant_id, status=Entrant.Status.REMOVED)
        if (entrant := removed.select_related("user").first()) and (user := entrant.user):
            if attendance.is_name_taken(night, user.nickname, user):
                raise RefusedError(
                    _("Somebody else here is now called %(name)s.") % {"name": user.nickname}
                )
            if not entrant.had_left:
                attendance.check_room(night)
            status = Entrant.Status.WITHDRAWN if entrant.had_left else Entrant.Status.IN
            removed.update(status=status)
            notices.tell(user, LetBackIn(night, telling.named(night, by)))


def run_again(night: Night) -> Night:
    """Make a copy of the night a week later, with a new link and no entrants."""
    with changing(night) as night:
        if night.ended_at is None:
            raise RefusedError(_("This night is not over yet."))
        return repeats.following(night, repeats.WEEK)
