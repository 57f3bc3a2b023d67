"""ReplayStates at a table, reached by real play. Each gives the table and who is looking at it.

Serve them with `WHOT_HOUSE_PACE=FROZEN`, so that the house does not play on.
"""

from itertools import count

from lounge.tables.models import Table
from tests.support.tables import append, dealt_table, make_user, play_out, waiting_table
from whot import WHOT, Game, Rules
from whot.moves import LAST_CARD, MARKET

FROZEN = 100
SIZES = {
    "phone": (360, 640),
    "side": (640, 360),
    "tablet": (768, 1024),
    "laptop": (1280, 800),
    "phone with its browser's bars": (360, 560),
}
LONG_NAMES = ["Oluwadámilọ́lá Adébáyọ̀ Ògúnléyẹ", "W" * 30, "Chukwuemeka Nwachukwu Okonkwo", "Ada"]

_numbers = count(1)


def plainly(view):
    """Call when able, play the first card that fits, or go to market."""
    moves = view.legal_moves
    return LAST_CARD if LAST_CARD in moves else next((one for one in moves if one.card), MARKET)


def hoarding(view):
    return MARKET if view.seat == 0 or len(view.hand) < 4 else plainly(view)


def my_turn(game):
    return game.turn == 0 and not game.round.result


def playable(game):
    return {move.card for move in game.legal_moves(0) if move.card}


def table_where(wanted, *people, seats=4, rules="naija-classic", choose=plainly):
    """A game played up to the first moment that is `wanted`. The first person has seat 0."""
    # A secret serves once, and the same calls on an empty database find the same deals.
    used = Table.objects.exclude(game=None).count()
    for number in range(2000):
        secret = f"{used:032x}{number:032x}"
        game = Game.deal(Rules.preset(rules), seats, secret=secret)
        while not (wanted(game) or game.over or game.turn_moves > 200):
            over = game.round.result
            game = game.next_round() if over else game.play(game.turn, choose(game.view(game.turn)))
        if wanted(game):
            table = dealt_table(*people, secret=secret, rules=rules, seats=seats)
            play_out(table, until=wanted, choose=choose)
            return table
    raise AssertionError("no deal leads there")


def _crowd():
    number = next(_numbers)
    return [make_user(f"{name[: 30 - len(str(number))]}{number}") for name in LONG_NAMES]


def _alone(wanted, **options):
    me = make_user()
    return table_where(wanted, me, **options), me


def _in_a_crowd(wanted, **options):
    people = _crowd()
    return table_where(wanted, *people, seats=8, **options), people[0]


def first_turn():
    return _alone(lambda game: my_turn(game) and not game.round.recent and len(playable(game)) > 1)


def shape_needed():
    return _alone(
        lambda game: (
            my_turn(game)
            and game.round.need
            and len(playable(game)) == 2
            and len({card.shape for card in game.round.hands[0]}) > 4
        )
    )


def two_cards_left():
    return _alone(
        lambda game: my_turn(game) and LAST_CARD in game.legal_moves(0) and playable(game), seats=2
    )


def hand_of_twenty():
    return _in_a_crowd(
        lambda game: my_turn(game) and len(game.round.hands[0]) == 20 and playable(game),
        rules="knockout",
        choose=hoarding,
    )


def hand_of_thirty_five():
    return _alone(
        lambda game: my_turn(game) and len(game.round.hands[0]) == 35, seats=2, choose=hoarding
    )


def pick_six():
    return _in_a_crowd(lambda game: my_turn(game) and game.round.pick == 6 and playable(game))


def whot_in_hand():
    return _alone(
        lambda game: my_turn(game) and WHOT in playable(game) and len(game.round.hands[0]) == 9,
        seats=6,
    )


def knockout_round():
    return _in_a_crowd(
        lambda game: game.round.result and game.round.result.out and 0 in game.still_in[:-1],
        rules="knockout",
    )


def game_won():
    return _alone(lambda game: game.winners == (0,))


def watching():
    return pick_six()[0], make_user()


def away():
    people = _crowd()
    table = table_where(lambda game: game.turn == 1, *people, seats=5)
    append(table, (0, "away", "table"), (2, "offline", "table"))
    return table, people[0]


def waiting():
    people = _crowd()
    return waiting_table(*people, seats=8), people[0]


def visit(page, server, table):
    page.goto(server.url + table.get_absolute_url())
    page.wait_for_selector("#table[data-live]", state="attached")


def come_to_rest(page):
    """Wait until no card is in the air."""
    page.wait_for_function(
        """() => !document.querySelector('.flying, .lingering, .banner')
          && document.getAnimations().every((one) => one.animationName)"""
    )
