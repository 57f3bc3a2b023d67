"""Dealing a stop, judging it, and what its table shows."""

from collections.abc import Iterator

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts import keeping
from accounts.facts import Fact
from accounts.models import User
from lounge.hall.lounge_cards import FACTS, LoungeCard, Rank, Suggestion, Tile
from lounge.home import coins
from lounge.home.models import Furniture
from lounge.lib.languages import Words
from lounge.lib.phrases import stored
from lounge.solo import cloths, dealing
from lounge.solo.ladder import feats, progress
from lounge.solo.ladder.stops import BY_SLUG, Stop
from lounge.solo.models import Climb
from lounge.tables.games import records
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game, Table
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.values.extras import ResultButton, ResultNote, Theme


def address_of(stop: Stop) -> str:
    return reverse("solo:stop", args=[stop.slug])


def in_play(user: User, stop: Stop) -> Table | None:
    """The table at which they are playing this stop now."""
    table = Table.objects.filter(seats__user=user, game__ended_at=None).first()
    climb = _climb(table.game) if table else None
    return table if climb and climb.stop == stop.slug else None


def begin(user: User, stop: Stop) -> Table:
    try:
        with transaction.atomic():
            game = dealing.deal(LadderTable, user, stop.lineup, stop.place)
            Climb.objects.create(game=game, user=user, stop=stop.slug)
    except SeatedElsewhereError:
        if table := in_play(user, stop):
            return table
        raise
    return game.table


def judge(game: Game) -> None:
    """Give a won game its stars, and the stop's prize if this is their first win there."""
    if game.table.kind != LadderTable.key or not (climb := _climb(game)):
        return
    result, stop = dealing.result_of(game), BY_SLUG[climb.stop]
    if not (game.ending == Game.Ending.WON and result.won and result.in_person):
        return
    moves = records.record_of(game).moves
    own = list(feats.events_of(game.deal(len(game.dealt_in)), moves, dealing.SEAT))
    stars = {"won": True, "unaided": not result.hints, "feat": stop.feat.done(own)}
    cloth = prize_cloth(stop)
    with transaction.atomic():
        if coins.award(climb.user_id, f"ladder:{stop.slug}", stop.coins, cloth):
            stars["paid"] = True
            if cloth:
                cloths.set_for(climb.user_id, cloth)
        Climb.objects.filter(pk=climb.pk).update(**stars)
    keeping.invite(climb.user_id, "stars")


def prize_cloth(stop: Stop) -> Furniture | None:
    return Furniture.objects.get(slug=stop.cloth) if stop.cloth else None


_HAS_CLIMBED = Fact(FACTS, lambda user: Climb.objects.filter(user=user, won=True))


class LadderCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        if self.user is None:
            return None
        climber = self.user.pk if _HAS_CLIMBED.holds_for(self.user) else None
        if (status := progress.of(climber).next) is None:
            return None
        host = dealing.opponents(status.stop.lineup)[0]
        return Suggestion(
            Rank.LADDER,
            _next_stop(status.stop),
            _("%(name)s is waiting.") % {"name": host.name},
            _("Go there"),
            address_of(status.stop),
            avatar=host.avatar,
        )

    def tile(self) -> Tile:
        detail = ngettext(
            "%(count)d stop across Lagos", "%(count)d stops across Lagos", len(BY_SLUG)
        ) % {"count": len(BY_SLUG)}
        return Tile(10, _("The ladder"), detail, reverse("solo:ladder"))


class LadderTable(OneGame):
    key, label = "ladder", "The ladder"

    def theme(self) -> Theme:
        if (climb := _climb(self.table.game)) is None:
            return Theme()
        on_the_map = reverse("solo:ladder", fragment=climb.stop)
        return cloths.theme(climb.user_id, gettext_lazy("The ladder"), on_the_map)

    def notes(self, game: Game) -> Iterator[ResultNote]:
        if game.ending != Game.Ending.WON or not (climb := _climb(game)):
            return
        stop, user_id = BY_SLUG[climb.stop], climb.user_id
        if not climb.won:
            if dealing.result_of(game).won:
                text = gettext_lazy("A star needs at least half of your turns played by you.")
                yield ResultNote(text, user_id)
            return
        yield ResultNote(Words(_stars_in_words, progress.of(user_id).at(stop)), user_id)
        if climb.paid:
            yield ResultNote(Words(_prize_in_words, stop, prize_cloth(stop)), user_id)

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        if not (climb := _climb(game)):
            return
        trip, user_id = progress.of(climb.user_id), climb.user_id
        status = trip.at(BY_SLUG[climb.stop])
        if not climb.won:
            yield ResultButton(
                gettext_lazy("Try again"),
                address_of(status.stop),
                user_id,
                posts=True,
                primary=True,
            )
            return
        if ahead := trip.after(status):
            label = Words(_next_stop, ahead.stop)
            yield ResultButton(label, address_of(ahead.stop), user_id, primary=True)
        else:
            yield ResultButton(
                gettext_lazy("See your trip"), reverse("solo:ladder"), user_id, primary=True
            )
        if not all(status.stars):
            yield ResultButton(
                gettext_lazy("Play again"), address_of(status.stop), user_id, posts=True
            )


def _climb(game: Game | None) -> Climb | None:
    return Climb.objects.filter(game=game, stop__in=BY_SLUG).first() if game else None


def _next_stop(stop: Stop) -> str:
    return _("Next stop: %(place)s") % {"place": stop.place}


def _stars_in_words(status: progress.StopStatus) -> str:
    drawn = "★" * status.star_count + "☆" * status.stars.count(False)
    goal = next((goal for goal, has in status.goals if not has), None)
    left = _("Next star: %(goal)s.") % {"goal": goal} if goal else _("Every star!")
    return f"{drawn} {left}"


def _prize_in_words(stop: Stop, cloth: Furniture | None) -> str:
    if cloth:
        text = ngettext(
            "+%(coins)d coin for %(place)s, and the %(cloth)s cloth.",
            "+%(coins)d coins for %(place)s, and the %(cloth)s cloth.",
            stop.coins,
        )
    else:
        text = ngettext(
            "+%(coins)d coin for %(place)s.", "+%(coins)d coins for %(place)s.", stop.coins
        )
    return text % {"coins": stop.coins, "place": stop.place, "cloth": cloth and stored(cloth.name)}
