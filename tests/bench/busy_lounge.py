"""A lounge on a busy evening, for the `pages` scenario and for the test of each page's queries.

It also runs on 0.2.0's code, which has no clubs and no shared deals.
"""

import json
import random
from datetime import timedelta
from importlib.util import find_spec
from typing import NamedTuple

import django

if __name__ == "__main__":
    django.setup()

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from lounge.hall.models import Block, Follow, Seeker
from lounge.realtime.models import Presence
from tests.support import hall, nights
from tests.support.members import client_of
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

# Nobody moves while the pages are measured, and the clock must not move for them.
PATIENT = {"turn_seconds": 300}


class Crowd(NamedTuple):
    night: int = 200
    regulars: int = 40
    """They are in the lounge and in the reader's club, and have played the shared deal."""
    games: int = 30
    """Rated ones, that the reader has played with the regulars."""
    tables: int = 12


class Page(NamedTuple):
    path: str
    reader: User
    shows: list[str]
    """What only the whole page, as this reader sees it, contains."""


def fill(crowd):
    """Gives each main page by its name."""
    chance, long_ago = random.Random(1), timezone.now() - timedelta(days=400)
    reader, *regulars = (
        make_user(f"Regular {number}", date_joined=long_ago) for number in range(crowd.regulars + 1)
    )
    for _ in range(crowd.games):
        play_out(dealt_table(reader, *chance.sample(regulars, 3), rated=True))
    for regular in regulars[::2]:
        Follow.objects.create(user=reader, followed=regular)
    Block.objects.create(user=reader, blocked=make_user())
    for _ in range(crowd.tables // 2):
        waiting_table(host := make_user(), make_user(), seats=4, public=True)
        table = dealt_table(
            player := make_user(), *nights.people(3), public=True, house_rules=PATIENT
        )
    play_out(table, until=lambda game: game.turn_moves >= 6)
    night = nights.started_night(*nights.people(crowd.night), changes=PATIENT)
    for finished in nights.tables_of(night)[::2]:
        play_out(finished)
    hall.put_in_the_lounge(*regulars)
    entrant, rival = nights.seated_at(finished)[0], regulars[0]
    pages = {
        "lounge": Page("/", reader, [reader.name, rival.name, f"{host.name}’s table"]),
        "table": Page(table.get_absolute_url(), player, ['id="hand"', 'name="move"']),
        "night": Page(night.get_absolute_url(), entrant, [night.name, "data-points"]),
        "profile": Page(
            reader.get_absolute_url(), rival, [reader.name, "<dt>Played</dt>", ">Replay<"]
        ),
        "about": Page("/about/", reader, [reader.name, "<title>About"]),
    }
    if find_spec("lounge.clubs"):
        pages |= _club_and_deal(reader, regulars)
    # Nobody has a page open that would renew these.
    later = timezone.now() + timedelta(hours=1)
    Seeker.objects.create(user=make_user(), since=long_ago, steady_since=later, seen_at=later)
    Presence.objects.update(seen_at=later)
    return pages


def _club_and_deal(reader, regulars):
    from lounge.solo.deals import sending
    from tests.support import clubs, solo

    club = clubs.make_club(reader, *regulars)
    for first in range(0, len(regulars) - 3, 2):
        clubs.counted(club, *regulars[first : first + 4])
    deal = solo.send_deal(sender := regulars[-1])
    for player in [reader, *regulars[:-1]]:
        play_out(sending.play(player, deal).table)
    return {
        "club": Page(club.get_absolute_url(), reader, [club.name, "data-points"]),
        "shared deal": Page(deal.get_absolute_url(), reader, [sender.name, "Who did best"]),
    }


if __name__ == "__main__":
    with transaction.atomic():
        found = {
            name: page._replace(reader=client_of(page.reader).cookies["sessionid"].value)
            for name, page in fill(Crowd()).items()
        }
    print(json.dumps(found))
