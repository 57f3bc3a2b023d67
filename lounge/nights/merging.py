"""Merging two entrants, when a guest signs in as a member who is in the same night."""

from lounge.lib.commits import after_commit
from lounge.nights import attendance, standings
from lounge.nights.models import Entrant, Night, Score
from lounge.tables.models import Seat

Status = Entrant.Status


def merge(night: Night, guest: Entrant, member: Entrant) -> None:
    """Call it inside `changing`. The member's entry is the one that stays in the standings."""
    order = {row.entrant_id: index for index, row in enumerate(standings.read(night))}
    higher = min(member, guest, key=lambda one: order.get(one.pk, len(order)))
    scores = Score.objects.filter(entrant__in=[guest, member])
    counted = _one_a_round(list(scores.select_related("round_game", "entrant")), guest, higher)
    scores.filter(pk__in=counted).update(entrant=member)
    scores.exclude(pk__in=counted).update(entrant=guest)

    member.status = higher.status if night.ended_at else _status(guest, member)
    member.place = higher.place
    member.save()
    if member.status == Status.REMOVED and member.user:
        after_commit(attendance.leave_table, night, member.user)
    if guest.scores.exists():
        # Every seat needs a score, so the scores that do not count stay on an unlisted entrant.
        guest.user, guest.status, guest.place = None, Status.REMOVED, None
        guest.save()
    else:
        guest.delete()


def _status(guest: Entrant, member: Entrant) -> str:
    """If either of the two was removed from the night, the merged entrant stays removed."""
    statuses = {guest.status, member.status}
    return next(one for one in (Status.REMOVED, Status.IN, Status.WITHDRAWN) if one in statuses)


def _one_a_round(scores: list[Score], guest: Entrant, higher: Entrant) -> list[int]:
    """One score for each round. Where both had a seat, the one that they played counts.

    If they played both, the higher entrant's counts. Taking the better score of each round would
    reward playing twice.
    """
    seats = Seat.objects.live().filter(user__in={score.entrant.user_id for score in scores})
    held = set(seats.values_list("table__game", "number"))

    def claim(score: Score) -> tuple[bool, bool, bool]:
        in_play = (score.round_game.game_id, score.seat) in held
        # If both are in a game, signing in keeps the guest's seat.
        return score.sixths > 0, in_play, score.entrant_id == (guest if in_play else higher).pk

    return list({score.round_game.round: score.pk for score in sorted(scores, key=claim)}.values())
