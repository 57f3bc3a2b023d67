"""Moving a guest's clubs to the account that they sign in to."""

from accounts.models import User
from lounge.clubs import people, scoring
from lounge.clubs.changes import changing
from lounge.clubs.models import Club, ClubGame, Membership, Placing, Total
from lounge.lib.commits import after_commit

Status = Membership.Status
# A bar on either of the two holds for both.
_STRONGEST_FIRST = (Status.BARRED, Status.IN, Status.ASKING, Status.OUT)


def merge(guest: User, member: User) -> None:
    for club in Club.objects.filter(people__user=guest).order_by("pk"):
        with changing(club) as club:
            if own := club.people.filter(user=member).first():
                _combine(club, club.people.get(user=guest), own)
            else:
                club.people.filter(user=guest).update(user=member)


def _combine(club: Club, guest: Membership, own: Membership) -> None:
    for total in guest.totals.order_by("month"):
        if kept := own.totals.filter(month=total.month).first():
            _combine_totals(club, total, kept)
    guest.totals.update(person=own)
    club.games.filter(struck_by=guest).update(struck_by=own)
    guest.delete()
    was_in = Status.IN in (guest.status, own.status)
    own.role = max(own.role, guest.role)
    # An owner cannot be barred from their own club.
    statuses = {Status.IN} if own.owns else {guest.status, own.status}
    own.status = min(statuses, key=_STRONGEST_FIRST.index)
    own.save()
    if was_in and own.status == Status.BARRED:
        people.put_out(club, own, Status.BARRED)
        after_commit(people.unseat, own)
    people.tell_of_askers(club)


def _combine_totals(club: Club, total: Total, kept: Total) -> None:
    both = ClubGame.objects.filter(placings__total=total).filter(placings__total=kept)
    changed = {kept}
    for game in list(both):
        changed |= set(Total.objects.filter(placings__game=game))
        _place_again(game, game.placings.filter(total__in=[total, kept]).reverse()[0])
    total.placings.update(total=kept)
    if kept.was_out and not total.was_out:
        Total.objects.filter(pk=kept.pk).update(was_out=False)
    changed.discard(total)
    if total.champion:
        Total.objects.filter(pk=kept.pk).update(champion=True)
    total.delete()
    scoring.add_up(club, kept.month, changed)


def _place_again(game: ClubGame, worse: Placing) -> None:
    """They had two seats. The better one counts, unless they met nobody else."""
    worse.delete()
    if len(placings := list(game.placings.all())) < 2:
        game.delete()
        return
    for placing, earned in zip(placings, scoring.award([p.place for p in placings]), strict=True):
        placing.place, placing.sixths = earned
        placing.save()
