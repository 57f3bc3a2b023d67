"""docs/developers/records.md, followed step by step with none of the engine's code."""

import hashlib
import itertools
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from whot import Card, Game, Rules
from whot.shuffle import SeededRandom, commitment, seed_from

PAGE = (Path(__file__).parents[2] / "docs/developers/records.md").read_text(encoding="utf-8")
LINES = PAGE.split("```text\n")[1].split("```")[0].splitlines()
VECTOR = dict(line.split(maxsplit=1) for line in LINES)
SECRET, CUTS = VECTOR["secret"], VECTOR["cuts"].split()

LONG, SHORT = "1 2 3 4 5 7 8 10 11 12 13 14", "1 2 3 5 7 10 11 13 14"
SHAPES = {"circle": LONG, "triangle": LONG, "cross": SHORT, "square": SHORT, "star": LONG[:13]}
PACK = [f"{shape}-{n}" for shape in SHAPES for n in SHAPES[shape].split()] + ["whot"] * 5


def sha(text):
    return hashlib.sha256(text.encode("utf-8")).hexdigest()


def seed_of(secret, cuts):
    texts = ["whot-shuffle-1", secret, *cuts]
    return sha("".join(f"{len(text.encode('utf-8'))}:{text}," for text in texts))


def stream(label):
    for block in itertools.count():
        digest = sha(f"{label}/{block}")
        yield from (int(digest[at : at + 8], 16) for at in range(0, 64, 8))


def below(words, n):
    while (word := next(words)) >= 2**32 - 2**32 % n:
        pass
    return word % n


def shuffle(words, cards):
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        j = below(words, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def deal(seed, players, round=1):
    words = stream(f"{seed}/round-{round}/deal")
    cards = shuffle(words, PACK * (2 if players >= 7 else 1))
    hands = [[cards.pop(0) for _ in range(6)] for _ in range(players)]
    while cards[0] == "whot":
        cards.pop(0)
        cards.insert(below(words, len(cards) + 1), "whot")
    return hands, cards[0], cards[1:]


def written(cards):
    return [str(card) for card in cards]


def dealt(game):
    round = game.round
    return (
        [written(hand) for hand in round.hands if hand],
        str(round.call_card),
        written(round.market),
    )


def chi_squared_is_ordinary(counts, expected, freedom):
    """Within four standard deviations either way: too even would be as suspect as too lumpy."""
    total = sum((counts[cell] - mean) ** 2 / mean for cell, mean in expected.items())
    spread = 2 / (9 * freedom)  # Wilson and Hilferty: the cube root is close to normal.
    return abs((total / freedom) ** (1 / 3) - (1 - spread)) < 4 * spread**0.5


def test_the_page_gives_its_own_vector():
    seed = seed_of(SECRET, CUTS)
    hands, call_card, market = deal(seed, 3)
    pile = VECTOR["pile"].split()
    assert VECTOR | {
        "hash": sha(SECRET),
        "seed": seed,
        "words": " ".join(map(str, itertools.islice(stream(f"{seed}/round-1/deal"), 3))),
        "starter": str(below(stream(f"{seed}/starter"), 3)),
        **{f"seat-{seat}": " ".join(hand) for seat, hand in enumerate(hands)},
        "call-card": call_card,
        "market": " ".join(market[:6]),
        "reshuffle": " ".join(shuffle(stream(f"{seed}/round-1/reshuffle-1"), pile)),
    } == VECTOR  # fmt: skip


def test_the_engine_gives_the_vector():
    game = Game.deal(VECTOR["rules"], int(VECTOR["players"]), secret=SECRET, cuts=CUTS)
    assert (commitment(SECRET), game.seed) == (VECTOR["hash"], VECTOR["seed"])
    assert dealt(game) == deal(VECTOR["seed"], 3)
    pile = (*map(Card.parse, VECTOR["pile"].split()), game.round.call_card)
    round = replace(game.round, pile=pile, market=()).play(int(VECTOR["starter"]), "market")
    assert written([round.hands[game.turn][-1], *round.market]) == VECTOR["reshuffle"].split()


def test_the_engine_deals_as_the_page_says():
    for number in range(140):
        players, cuts = 2 + number % 7, ["é", "0a"][: number % 3]
        game, seed = (
            Game.deal(players=players, secret=str(number), cuts=cuts),
            seed_of(str(number), cuts),
        )
        assert dealt(game) == deal(seed, players)
        assert game.turn == below(stream(f"{seed}/starter"), players)


def test_later_rounds_and_reshuffles_go_as_the_page_says(played):
    match = played("knockout", players="ABCD")
    seed, reshuffles = seed_of(match.secret, match.cuts), set()
    for before, game in itertools.pairwise(match.replay()):
        round, number = game.round, game.round_number
        if not round.recent:
            assert dealt(game) == deal(seed, len(round.playing), number)
        elif round.recent[-1].reshuffled and not round.recent[-1].move.card:
            words = stream(f"{seed}/round-{number}/reshuffle-{round.reshuffles}")
            market = [*before.round.market, *shuffle(words, before.round.pile[:-1])]
            assert list(round.market) == market[round.recent[-1].taken[0][1] :]
            reshuffles.add((number, round.reshuffles))
    assert max(reshuffles)[0] > 1
    assert max(count for _, count in reshuffles) > 1


def test_the_checksum_is_as_the_page_says(played):
    fields = json.loads(played().to_json())
    assert fields.pop("checksum") == sha(json.dumps(fields, sort_keys=True, separators=(",", ":")))


def test_cuts_cannot_be_run_together():
    lists = [[], [""], ["ab"], ["a", "b"], ["b", "a"], ["a,1:b"]]
    assert len({seed_from("secret", cuts) for cuts in lists}) == len(lists)


def test_a_word_that_would_favour_low_numbers_is_skipped():
    # With this bound a quarter of all words are unfair, and using them would give a half.
    rng = SeededRandom("seed", "bias")
    low = sum(rng.below(3 * 2**30) < 2**30 for _ in range(3000))
    assert 900 < low < 1100


def test_every_card_is_as_likely_in_every_place():
    rules, deals, counts = Rules(whot_cards=0), 4000, Counter()
    for number in range(deals):
        round = Game.deal(rules, secret=SECRET, cuts=[f"{number:x}"]).round
        counts.update(enumerate(sum(round.hands, ()) + round.pile + round.market))
    cells = itertools.product(range(49), rules.pack(4))
    assert chi_squared_is_ordinary(counts, dict.fromkeys(cells, deals / 49), 48 * 49)


def test_every_seat_gets_its_share_of_each_card_whots_included():
    deals, counts = 3000, Counter()
    for number in range(deals):
        hands = Game.deal(secret=str(number)).round.hands
        counts.update((seat, str(card)) for seat, hand in enumerate(hands) for card in hand)
    shares = {(seat, card): deals * 6 * PACK.count(card) / 54 for seat in range(4) for card in PACK}
    # Dealing without replacement narrows the spread to 48/53 of that of independent draws.
    assert chi_squared_is_ordinary(counts, shares, 4 * 49 * 48 / 53)


@pytest.mark.parametrize("players", [2, 3, 7])
def test_every_seat_is_as_likely_to_start(players):
    counts = Counter(Game.deal(players=players, secret=str(number)).turn for number in range(2100))
    expected = dict.fromkeys(range(players), 2100 / players)
    assert chi_squared_is_ordinary(counts, expected, players - 1)
