"""How much of a game against the house a person spends waiting: `python -m tests.bench.pace`.

It runs the table's own clock in simulated time, so the figures are the same on any machine.
"""

import os
from statistics import fmean
from types import SimpleNamespace

import django
from django.conf import settings

import whot
from lounge.tables.games import clock, intents
from lounge.tables.games.state import GameState, Person
from lounge.tables.values.entries import SPEEDS, By, Entry
from whot import house

THINKING, SEATS, GAMES = 1.5, 4, 200
DEALT = SimpleNamespace(house_level="normal", house_edition=house.EDITION, prepared=False)


def play(speed, number):
    """The seconds that one game takes, and how many of them are the person's own."""
    game = whot.Game.deal(whot.Rules.preset("naija-classic"), SEATS, secret=f"{number:064x}")
    people = tuple(Person(speed=speed) if seat == number % SEATS else None for seat in range(SEATS))
    state, now, thought = GameState.begun(game, people, step=0, at=0), 0, 0
    while not state.ending:
        seat = state.game.turn
        if people[seat]:
            move = house.choose(state.game.view(seat), "normal")
            by, took = By.PERSON, THINKING * move.takes_turn
            now, thought = now + took, thought + took
        else:
            due = clock.next_due(state, 0)
            (by, seat, move), now = intents.when_due(state, due, DEALT), max(now, due.at)
        state = state.after(Entry(state.seq + 1, now, seat, str(move), by))
    return now, thought


def waiting(speed, games):
    """The mean length of a game, and the share of it spent waiting."""
    length, thought = map(
        fmean, zip(*(play(speed, number) for number in range(games)), strict=True)
    )
    return length, 1 - thought / length


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    settings.WHOT_HOUSE_PACE = 1
    for speed in SPEEDS:
        length, share = waiting(speed, GAMES)
        print(f"{speed:8} {length:4.0f} s a game, {share:.0%} of it waiting")
