"""Keeping clubs in step with their games, tables and nights, and with their people's accounts."""

from typing import Any

from django.db.models import OuterRef, QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import commitments_wanted, guest_merged, guest_renaming
from lounge.clubs import finding, merging, people, playing, schedule, scoring
from lounge.clubs.changes import changing, refresh_pages
from lounge.clubs.kinds import TableAtClub, TableAtClubNight
from lounge.clubs.models import Club, ClubNight, ClubTable, Membership
from lounge.hall import playmates
from lounge.lib.commits import after_commit
from lounge.nights.models import Night, RoundGame
from lounge.tables import signals
from lounge.tables.models import Game


@receiver(signals.game_ended)
def count_game(game: Game, **_: Any) -> None:
    if game.table.kind == TableAtClub.key:
        scoring.count(club := finding.of_table(game.table_id), game)
        playing.bring_the_waiting(club, game.table)
    elif game.table.kind == TableAtClubNight.key:
        played = RoundGame.objects.select_related("night").get(game=game)
        # The final is only for the best four, so it does not count.
        if played.round <= played.night.last_round:
            scoring.count(finding.of_night(played.night_id), game)


@receiver(signals.tables_changed)
def show_tables(kind: str, codes: list[str], **_: Any) -> None:
    if kind == TableAtClub.key:
        for link in ClubTable.objects.filter(table__code__in=codes).select_related("club"):
            refresh_pages(link.club)
            playing.withdraw_stale_calls(link.club)


@receiver(post_save, sender=Night)
def follow_night(instance: Night, created: bool, raw: bool, **_: Any) -> None:
    # The first night of a series is not linked to its club until it has been saved.
    if instance.kind == ClubNight.KIND and not raw and (instance.follows_id or not created):
        schedule.follow(instance)


@receiver(playmates.playmates_wanted)
def list_clubmates(user: User, **_: Any) -> list[int]:
    theirs = Membership.objects.current().inside().filter(user=user).values("club")
    mates = Membership.objects.active().filter(club__in=theirs).order_by("pk")
    return list(mates.values_list("user", flat=True)[: playmates.MOST])


@receiver(commitments_wanted)
def keep_club_people(user: OuterRef, **_: Any) -> list[QuerySet[Any]]:
    return [Membership.objects.current().filter(user=user)]


@receiver(guest_renaming)
def keep_names_apart(guest: User, name: str, **_: Any) -> None:
    theirs = Membership.objects.current().filter(user=guest).values("club")
    for club in Club.objects.filter(pk__in=theirs):
        people.check_name(club, name, guest)


@receiver(guest_merged)
def move_memberships(guest: User, member: User, **_: Any) -> None:
    merging.merge(guest, member)


@receiver(post_save, sender=User)
def replace_suspended_owner(instance: User, raw: bool, **_: Any) -> None:
    def follow() -> None:
        for club in Club.objects.filter(people__user=instance):
            with changing(club) as club:
                people.find_an_owner(club)
                people.tell_of_askers(club)

    # Not sooner, since this transaction may hold a table, whose lock comes after a club's.
    if not (raw or instance.is_active):
        after_commit(follow)


@receiver(pre_delete, sender=User)
def leave_clubs(instance: User, **_: Any) -> None:
    for person in Membership.objects.filter(user=instance).select_related("club").order_by("club"):
        with changing(person.club) as club:
            people.put_out(club, person, Membership.Status.OUT)
            people.after_going(club)
