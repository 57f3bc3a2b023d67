"""Storing a deal, giving each person one try at it, and keeping it from those who have had none."""

from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar

from django.db import transaction
from django.db.models import QuerySet

from accounts import columns
from accounts.models import User
from lounge.lib import locks
from lounge.lib.languages import Text
from lounge.lib.querysets import compiled_once
from lounge.solo import cloths, dealing
from lounge.solo.lineups import Lineup
from lounge.solo.models import Attempt, Deal
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game, Player
from lounge.tables.values.extras import Theme
from whot import house


class DealTable(OneGame):
    """Until its deal closes, it shows only to its player and to those who have had their try."""

    name: ClassVar[str]
    back_label: ClassVar[Text]

    @cached_property
    def deal(self) -> Deal | None:
        # By its secret, since a game outlasts the attempt of someone who deletes their account.
        game = self.table.game or self.table.games.first()
        return Deal.objects.filter(secret=game.secret).first() if game else None

    def address(self) -> str:
        return self.deal.get_absolute_url() if self.deal else "/"

    def turns_away(self, user: User | None) -> str | None:
        game = self.table.game
        if not (game and game.sealed):
            return None
        if user and (game.players.filter(user=user).exists() or has_finished(user, self.deal)):
            return None
        return f"{self.address()}?sealed=1"

    def theme(self) -> Theme:
        player = self.table.game and self.table.game.dealt_in[dealing.SEAT].user_id
        return cloths.theme(player or None, self.back_label, self.address())._replace(hints=False)


def terms_of(lineup: Lineup, closes_at: datetime) -> dict[str, Any]:
    """The fields of a new deal. It keeps a copy of all that staff or an upgrade could change."""
    return {
        "preset": lineup.preset,
        "rules_name": lineup.rules_name,
        "rules": lineup.rules.to_stored(),
        "level": lineup.level,
        "house_edition": house.EDITION,
        "opponents": list(lineup.opponents),
        "closes_at": closes_at,
    }


def game_of(user: User | None, deal: Deal | None) -> Game | None:
    """Their one try at the deal."""
    own = players_at(deal, user.pk).get(user.pk) if user and deal else None
    return own.game if own else None


def players_at(deal: Deal, *user_ids: int | None) -> dict[int | None, Player]:
    """Each one's seat in their one try, if they have begun it."""
    players = _players(deal.pk, [pk for pk in user_ids if pk])
    return {one.user_id: one for one in players if not was_set_aside(one.game)}


@compiled_once
def _players(deal_id: int, user_ids: list[int]) -> QuerySet[Player]:
    tries = Attempt.objects.filter(deal=deal_id, user__in=user_ids).values("game")
    players = Player.objects.filter(game__in=tries, seat=dealing.SEAT)
    players = players.select_related("user", "game")
    return players.defer(*columns.unshown("user"), "game__settings", "game__cuts")


def was_set_aside(game: Game) -> bool:
    """Whether it was stopped without their leaving it, as for a match, so that it uses no try."""
    stopped = game.ending in (Game.Ending.ABANDONED, Game.Ending.CLOSED)
    return stopped and not dealing.result_of(game).left


def has_finished(user: User | None, deal: Deal | None) -> bool:
    own = game_of(user, deal)
    return own is not None and own.ended_at is not None


@transaction.atomic
def begin(kind: type[DealTable], user: User, deal: Deal) -> Game:
    """Their game of the deal, which is dealt now if they have had none."""
    locks.lock_one(user)
    if game := game_of(user, deal):
        return game
    game = dealing.deal(
        kind,
        user,
        deal.lineup,
        kind.name,
        secret=deal.secret,
        settings=deal.rules,
        shuffle_version=deal.shuffle_version,
        house_edition=deal.house_edition,
        sealed_until=deal.closes_at,
    )
    deal.attempts.update_or_create(user=user, defaults={"game": game, "announced": False})
    return game


def merge_guest(guest: User, member: User) -> None:
    """Where both had a try at one deal, the member's stands."""
    theirs = Attempt.objects.filter(user=guest)
    both = Attempt.objects.filter(user=member, deal__in=theirs.values("deal"))
    for own in both.select_related("game"):
        if was_set_aside(own.game):
            own.delete()
        else:
            theirs.filter(deal=own.deal_id).update(user=None)
    theirs.update(user=member)
