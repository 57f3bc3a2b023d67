"""Reviews stored games. A review is made when a page asks for it, not when the game ends."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest

from lounge.lib.queues import yielding_gil
from lounge.lib.result_cache import ResultCache
from lounge.reviews.models import Score
from lounge.tables.games import log
from lounge.tables.games.state import GameState
from lounge.tables.models import Game, Player
from lounge.tables.values.entries import By, Ending, Entry
from whot.review.report import Outcome, Review, Step, review_steps

# The cache measures an entry by its length, and a Review has eleven fields.
REVIEWS = ResultCache[Review]("reviews", a_minute=30, max_size=3_000)


def review_for(request: HttpRequest, game: Game, players: Sequence[Player], seat: int) -> Review:
    def make() -> Review:
        made = review_of(game, players, seat, log.read(game))
        if players[seat].user_id:
            store([score_of(players[seat], made)])
        return made

    return REVIEWS.get(request, (game.key, seat), make)


def review_of(game: Game, players: Sequence[Player], seat: int, entries: list[Entry]) -> Review:
    outcome: Outcome = "unfinished"
    if game.ending == Ending.WON:
        outcome = "won" if players[seat].won else "lost"
    return review_steps(yielding_gil(_steps(game, players, seat, entries)), seat, outcome)


def score_of(player: Player, review: Review) -> Score:
    return Score(player=player, value=review.score, choices=review.choices)


def store(scores: list[Score]) -> list[Score]:
    """Each replaces any score that an earlier master gave, so that profile and review agree."""
    return Score.objects.bulk_create(
        # In one order, so that two requests cannot deadlock.
        sorted(scores, key=lambda score: score.pk),
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["value", "choices", "house_edition"],
    )


def _steps(
    game: Game, players: Sequence[Player], seat: int, entries: list[Entry]
) -> Iterator[Step]:
    """One for each moment of the replay, so that the two are numbered alike."""
    own = By.PERSON if players[seat].is_person else By.HOUSE
    state = GameState.dealt(game, [player.is_person for player in players])
    yield Step(state.game)
    for entry in entries:
        before, state = state, state.after(entry)
        if state.game is not before.game:
            yield Step(state.game, entry.by == own)
