"""Dealing a stage, judging it, and what its table shows."""

from __future__ import annotations

from collections.abc import Iterator

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from lounge.hall.lounge_cards import LoungeCard, Rank, Suggestion, Tile
from lounge.home import coins
from lounge.home.models import Furniture
from lounge.solo import cloths, dealing
from lounge.solo.ladder import feats, progress
from lounge.solo.ladder.stages import BY_SLUG, Stage
from lounge.solo.models import Climb
from lounge.tables.games import records
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game, Table
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.values.extras import Note, Onward, Theme


def address_of(stage: Stage) -> str:
    return reverse("solo:stage", args=[stage.slug])


def in_play(user: User, stage: Stage) -> Table | None:
    """The table at which they are playing this stage now."""
    table = Table.objects.filter(seats__user=user, game__ended_at=None).first()
    climb = _climb(table.game) if table else None
    return table if climb and climb.stage == stage.slug else None


def begin(user: User, stage: Stage) -> Table:
    try:
        with transaction.atomic():
            game = dealing.deal(LadderTable, user, stage.lineup, stage.place)
            Climb.objects.create(game=game, user=user, stage=stage.slug)
    except SeatedElsewhereError:
        if table := in_play(user, stage):
            return table
        raise
    return game.table


def judge(game: Game) -> None:
    """Give a won game its stars, and the stage's prize if that is still to be had."""
    if game.table.kind != LadderTable.key or not (climb := _climb(game)):
        return
    result, stage = dealing.result_of(game), BY_SLUG[climb.stage]
    if not (game.ending == Game.Ending.WON and result.won and result.in_person):
        return
    moves = records.record_of(game).moves
    own = list(feats.events_of(game.deal(len(game.dealt_in)), moves, dealing.SEAT))
    stars = {"won": True, "unaided": not result.hints, "feat": stage.feat.done(own)}
    cloth = prize_cloth(stage)
    with transaction.atomic():
        if coins.award(climb.user_id, f"ladder:{stage.slug}", stage.coins, cloth):
            stars["paid"] = True
            if cloth:
                cloths.lay(climb.user_id, cloth)
        Climb.objects.filter(pk=climb.pk).update(**stars)


def prize_cloth(stage: Stage) -> Furniture | None:
    return Furniture.objects.get(slug=stage.cloth) if stage.cloth else None


class LadderCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        if self.user is None or (stop := progress.of(self.user.pk).next) is None:
            return None
        host = dealing.opponents(stop.stage.lineup)[0]
        return Suggestion(
            Rank.LADDER,
            _("Next stop: %(place)s") % {"place": stop.stage.place},
            _("%(name)s is waiting.") % {"name": host.name},
            _("Go there"),
            address_of(stop.stage),
            avatar=host.avatar,
        )

    def tile(self) -> Tile:
        detail = _("%(count)d stops across Lagos") % {"count": len(BY_SLUG)}
        return Tile(10, _("The ladder"), detail, reverse("solo:ladder"))


class LadderTable(OneGame):
    key, label = "ladder", "The ladder"

    def theme(self) -> Theme:
        if (climb := _climb(self.table.game)) is None:
            return Theme()
        on_the_map = reverse("solo:ladder", fragment=climb.stage)
        return cloths.theme(climb.user_id, _("The ladder"), on_the_map)

    def notes(self, game: Game) -> Iterator[Note]:
        if game.ending != Game.Ending.WON or not (climb := _climb(game)):
            return
        stage, user_id = BY_SLUG[climb.stage], climb.user_id
        if not climb.won:
            if dealing.result_of(game).won:
                yield Note(_("A star needs at least half of your turns played by you."), user_id)
            return
        stop = progress.of(user_id).at(stage.slug)
        assert stop is not None
        drawn = "★" * stop.star_count + "☆" * stop.stars.count(False)
        goal = next((goal for goal, has in stop.goals if not has), None)
        left = _("Next star: %(goal)s.") % {"goal": goal} if goal else _("Every star!")
        yield Note(f"{drawn} {left}", user_id)
        if climb.paid:
            if cloth := prize_cloth(stage):
                text = _("+%(coins)d coins for %(place)s, and the %(cloth)s cloth.")
            else:
                text = _("+%(coins)d coins for %(place)s.")
            yield Note(text % {"coins": stage.coins, "place": stage.place, "cloth": cloth}, user_id)

    def onward(self, game: Game) -> Iterator[Onward]:
        if not (climb := _climb(game)):
            return
        trip, user_id = progress.of(climb.user_id), climb.user_id
        stop = trip.at(climb.stage)
        assert stop is not None
        if not climb.won:
            yield Onward(_("Try again"), address_of(stop.stage), user_id, posts=True, primary=True)
            return
        if ahead := trip.after(stop):
            label = _("Next stop: %(place)s") % {"place": ahead.stage.place}
            yield Onward(label, address_of(ahead.stage), user_id, primary=True)
        else:
            yield Onward(_("See your trip"), reverse("solo:ladder"), user_id, primary=True)
        if not all(stop.stars):
            yield Onward(_("Play again"), address_of(stop.stage), user_id, posts=True)


def _climb(game: Game | None) -> Climb | None:
    return Climb.objects.filter(game=game, stage__in=BY_SLUG).first() if game else None
