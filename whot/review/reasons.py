"""Why the master's move is better than another: facts that the seat could see, as plain values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from whot.cards import WHOT, Card, Effect, Shape, points
from whot.house.count import count_is_near
from whot.house.odds import WHOTS, followers
from whot.house.turn_plans import Plan, goes_again
from whot.legality import matches
from whot.moves import MARKET, Move
from whot.review.options import Options
from whot.rules import PICKS

NEARLY_OUT = 2
# A trip to market says little once its player has had more turns than this.
TURNS_REMEMBERED = 3
# A difference of fewer unseen cards, or fewer points, than this is no reason.
CLEARLY_MORE_CARDS = 2
CLEARLY_MORE_POINTS = 4


class Reason(NamedTuple):
    """`kind` names a sentence in `wording`, and the other fields fill it in."""

    kind: str
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    shape: Shape | None = None
    number: int = 0
    among: int = 0


class Merit(NamedTuple):
    """A point in a plan's favour, with an amount by which to compare plans."""

    amount: float
    reason: Reason


def main_reason(options: Options) -> Reason:
    """The master's move's main advantage over the best other move that it has one over."""
    rivals = [move for move in options.by_move if move != options.best]
    if not rivals:
        return Reason("no-defence" if options.view.pick else "no-play")
    if options.empties_market(options.best):
        return Reason("market-low", number=options.view.market_size)
    # Compare with other cards first, since that explains more than comparing with the market.
    rivals.sort(key=lambda move: (move.card is None, -options.by_move[move].score))
    found = (reason for rival in rivals for reason in _advantages(options, rival))
    return next(found, Reason("close"))


def reasons_against(options: Options, played: Move) -> tuple[Reason, ...]:
    """The main advantage over the move that was played, then the hint's reason if it differs."""
    main = main_reason(options)
    first = (
        main if options.empties_market(options.best) else next(_advantages(options, played), main)
    )
    return (main,) if first == main else (first, main)


def _advantages(options: Options, rival: Move) -> Iterator[Reason]:
    best, other = options.by_move[options.best].plan, options.by_move[rival].plan
    for find, margin in _MERITS:
        if ours := find(options, best):
            theirs = find(options, other)
            if ours.amount >= (theirs.amount if theirs else 0) + margin:
                yield ours.reason


def _laid(plan: Plan) -> tuple[Card, ...]:
    return tuple(move.card for move in plan.moves if move.card)


def _next_player(options: Options, plan: Plan) -> int | None:
    """Who has to follow the plan's call card. None if it is a pick, or the turn stays here."""
    view, last = options.view, plan.moves[-1].card
    if last is None:
        return view.others[0]
    stays = goes_again(view, last) or view.rules.decks(last, plan.kept)
    if stays or view.rules.effect_of(last) in PICKS:
        return None
    return view.others[view.rules.skips(last)]


def _checks_up(options: Options, plan: Plan) -> Merit | None:
    kind = "run-out" if len(plan.moves) > 1 else "check-up"
    return None if plan.kept else Merit(1, Reason(kind, cards=_laid(plan)))


def _defends(options: Options, plan: Plan) -> Merit | None:
    pick = options.view.pick
    return Merit(1, Reason("defends", number=pick)) if pick and plan.moves[0].card else None


def _holds_back(options: Options, plan: Plan) -> Merit | None:
    view, first = options.view, plan.moves[0].card
    effect = view.rules.effect_of(first) if first else None
    seat = view.others[0]
    if effect is Effect.GENERAL_MARKET:
        seat = min(view.others, key=view.counts.__getitem__)
    elif effect not in PICKS and effect is not Effect.SUSPENSION:
        return None
    count = view.counts[seat]
    return Merit(1, Reason("holds-back", seat, number=count)) if count <= NEARLY_OUT else None


def _lightens(options: Options, plan: Plan) -> Merit | None:
    view, shed = options.view, points(_laid(plan))
    if not (count_is_near(view) and view.rules.ranking == "points" and shed):
        return None
    if plan.moves[-1] == MARKET:
        return None
    return Merit(shed, Reason("count-near", number=shed, among=view.market_size))


def _keeps_whot(options: Options, plan: Plan) -> Merit | None:
    whots = plan.kept.count(WHOT)
    return Merit(whots, Reason("keeps-whot", number=whots)) if whots else None


def _sheds(options: Options, plan: Plan) -> Merit | None:
    laid = _laid(plan)
    if not laid or plan.moves[-1] == MARKET:
        return None
    return Merit(len(laid), Reason("run" if len(laid) > 1 else "sheds", cards=laid))


def _keeps_a_finish(options: Options, plan: Plan) -> Merit | None:
    rules = options.view.rules
    barred = tuple(card for card in _laid(plan) if not rules.can_finish_on(card))[:1]
    if barred and plan.moves[0].card in barred and len(plan.kept) <= NEARLY_OUT:
        return Merit(1, Reason("cannot-finish", cards=barred))
    return None


def _went_to_market(options: Options, plan: Plan) -> Merit | None:
    """The next player could not follow the shape that is left them, and has played none since."""
    seat, shape = _next_player(options, plan), plan.need or plan.call_card.shape
    turns = [
        event
        for event in reversed(options.view.recent)
        if event.seat == seat and (event.move.card or event.move == MARKET)
    ]
    for since, event in enumerate(turns[:TURNS_REMEMBERED]):
        if event.move.card:
            if event.move.card.shape == shape:
                break
        elif not (event.owed or event.free) and (event.asked or event.facing.shape) == shape:
            reason = Reason("none-since" if since else "went-to-market", seat, shape=shape)
            return Merit(1 if since else 2, reason)
    return None


def _keeps_a_pick(options: Options, plan: Plan) -> Merit | None:
    picks = tuple(card for card in plan.kept if options.view.rules.effect_of(card) in PICKS)
    spent = any(options.view.rules.effect_of(card) in PICKS for card in _laid(plan))
    return Merit(len(picks), Reason("keeps-pick", cards=picks[:1])) if picks and not spent else None


def _gives_a_pick(options: Options, plan: Plan) -> Merit | None:
    view, first = options.view, plan.moves[0].card
    pick = PICKS.get(view.rules.effect_of(first), 0) if first and not view.pick else 0
    return Merit(pick, Reason("gives-pick", view.others[0], number=pick)) if pick else None


def _keeps_a_run(options: Options, plan: Plan) -> Merit | None:
    for card in plan.kept:
        if goes_again(options.view, card):
            for other in plan.kept:
                if other not in (card, WHOT) and matches(other, card):
                    return Merit(1, Reason("keeps-run", cards=(card, other)))
    return None


def _can_follow(options: Options, plan: Plan) -> Merit | None:
    shape = plan.need or plan.call_card.shape
    held = sum(card.shape == shape for card in plan.kept)
    return Merit(held, Reason("own-shape", shape=shape, number=held)) if held else None


def _hard_to_follow(options: Options, plan: Plan) -> Merit | None:
    if _next_player(options, plan) is None:
        return None
    unseen = options.analysis.odds.unseen
    fits, among = (followers(plan.call_card, plan.need) & unseen).bit_count(), unseen.bit_count()
    reason = Reason("hard-to-follow", None, (plan.call_card,), plan.need, fits, among)
    return Merit(among - fits, reason)


def _sheds_points(options: Options, plan: Plan) -> Merit | None:
    shed = points(_laid(plan))
    if not (options.view.rules.counts_points and shed) or WHOT in _laid(plan):
        return None
    return Merit(shed, Reason("points", cards=_laid(plan), number=shed))


def _keeps_a_pair(options: Options, plan: Plan) -> Merit | None:
    plain = [card for card in dict.fromkeys(plan.kept) if card.shape]
    pairs = [(one, two) for at, one in enumerate(plain) for two in plain[at + 1 :]]
    pairs = [pair for pair in pairs if matches(*pair)]
    return Merit(len(pairs), Reason("keeps-pair", cards=pairs[0])) if pairs else None


def _keeps_reach(options: Options, plan: Plan) -> Merit | None:
    unseen, reach = options.analysis.odds.unseen & ~WHOTS, 0
    for card in plan.kept:
        reach |= followers(card) if card.shape else unseen
    fits = (reach & unseen).bit_count()
    return Merit(fits, Reason("reach", number=fits, among=unseen.bit_count()))


# The most important first, each with the least lead over the other move that counts as a reason.
_MERITS: tuple[tuple[Callable[[Options, Plan], Merit | None], int], ...] = (
    (_checks_up, 1),
    (_defends, 1),
    (_holds_back, 1),
    (_lightens, CLEARLY_MORE_POINTS),
    (_keeps_whot, 1),
    (_sheds, 1),
    (_keeps_a_finish, 1),
    (_went_to_market, 1),
    (_keeps_a_pick, 1),
    (_gives_a_pick, 1),
    (_keeps_a_run, 1),
    (_can_follow, 1),
    (_hard_to_follow, CLEARLY_MORE_CARDS),
    (_sheds_points, CLEARLY_MORE_POINTS),
    (_keeps_a_pair, 1),
    (_keeps_reach, CLEARLY_MORE_CARDS),
)
