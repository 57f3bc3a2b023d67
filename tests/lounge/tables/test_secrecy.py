"""Every page, frame and log line of whole games, held against what each viewer may know."""

import re
from collections import defaultdict

import pytest

from lounge.tables.games.records import ReplayStates
from lounge.tables.models import Game, RulePreset
from tests.support.tables import dealt_table, make_user, play_out, state_of
from tests.support.visitors import Visitor, play_to_the_end

CARD = re.compile(r"\b(circle|triangle|cross|square|star)[- ](\d+)\b|data-card=\"(whot)\"")
# What each seat last played, which is shown beside it.
PLAYED = re.compile(r"\d:(\d+):(circle|triangle|cross|square|star)\b")
STEP = re.compile(r'name="step" value="(\d+)"')


def cards_in(text):
    return {whot or f"{shape}-{number}" for shape, number, whot in CARD.findall(text)}


def knowable(game, seat):
    """The cards that a seat may be shown at each step, taken from the full position."""
    cards = defaultdict(set)
    for state in ReplayStates(game):
        round = state.game.round
        hands = round.hands if round.result else [] if seat is None else [round.hands[seat]]
        cards[state.step] |= {str(round.call_card), *(str(card) for hand in hands for card in hand)}
    return cards


def test_nobody_is_ever_sent_a_hidden_card_or_the_secret(server):
    RulePreset.objects.filter(slug="knockout").update(settings={"match": "elimination"})
    for rules, seats in (("naija-classic", 4), ("relaxed", 2), ("knockout", 3)):
        host, friend, watcher = (Visitor(server) for _ in range(3))
        code = host.open(rules=rules, seats=seats)
        friend.post(f"/t/{code}/sit/")
        tabs = {0: host.watch(code), 1: friend.watch(code), None: watcher.watch(code)}
        host.post(f"/t/{code}/start/")
        play_to_the_end(*tabs.values())

        game = Game.objects.get(table__code=code)
        assert game.secret not in server.log
        laid = [(state.step, str(state.game.round.call_card)) for state in ReplayStates(game)]
        for seat, tab in tabs.items():
            allowed, step, seen = knowable(game, seat), 0, set()
            for frame in tab.frames:
                step = int(found[1]) if (found := STEP.search(frame)) else step
                assert cards_in(frame) <= allowed[step], frame
                played = {f"{shape}-{number}" for number, shape in PLAYED.findall(frame)}
                assert played <= {card for at, card in laid if at <= step}, frame
                assert game.secret not in frame or step == game.last_step
                seen |= cards_in(frame)
            assert len(seen) > 3
    assert not cards_in(server.log)


@pytest.mark.parametrize("path", ["", "moves/"])
def test_no_page_holds_a_hidden_card_or_either_secret(lounge_db, client, path):
    table = dealt_table(host := make_user(), make_user(), seats=4)
    play_out(table, until=lambda game: game.turn_moves == 6)
    round = state_of(table).game.round
    for viewer, hand in ((None, ()), (host, round.hands[0])):
        if viewer:
            client.force_login(viewer)
        text = client.get(f"/t/{table.code}/{path}").text
        assert cards_in(text) <= set(map(str, (*hand, *round.pile)))
        assert table.game.secret not in text
        assert table.next_secret not in text
        assert table.game.key not in text
