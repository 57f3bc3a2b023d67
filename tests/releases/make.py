"""Store what this version stores, for every later one to open.

`python -m tests.releases.make VERSION` writes a new folder here. Never remake an old one.
"""

import gzip
import json
import os
import sqlite3
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

import django
from django.core.management import call_command
from django.test.utils import setup_test_environment
from django.utils import timezone

PASSWORD = "kolanut-and-zobo"


def fill_beyond_the_table(ade, chi):
    """Gives, for some pages, the values of a marker on each."""
    from lounge.desk import reports
    from lounge.hall import follows
    from lounge.solo.daily import deals
    from lounge.solo.ladder import climbs
    from lounge.solo.ladder.stops import STOPS
    from lounge.solo.models import Climb
    from lounge.tables import seating
    from tests.support import nights, ratings, tables

    follows.follow(ade, chi)
    reports.send(chi, tables.make_user(), "name", None, "")
    tables.play_out(tables.dealt_table(ade, chi, rated=True))
    seating.stand(ade.seat.table, ade)
    night = nights.play_night(nights.started_night(ade, chi, *nights.people(3)))
    tables.play_out(deals.begin(ade).table)
    while not Climb.objects.filter(won=True).exists():
        tables.play_out(climbs.begin(ade, STOPS[0]))
    climb = Climb.objects.get(won=True)
    return [
        (f"/players/{ade.pk}/", "data-rating", ratings.points(ade)),
        (night.get_absolute_url(), "data-points", sorted(nights.points_of(night).values())),
        ("/ladder/", "data-stars", [climb.won + climb.unaided + climb.feat]),
    ]


def fill_club_and_deal(ade, chi):
    """Gives markers too. The club has a month that is over, one under way, and a night ahead."""
    from lounge.clubs import playing
    from lounge.solo.deals import ranking, sending
    from lounge.tables import seating
    from lounge.tables.seating import dealing
    from tests.support import clubs, solo, tables

    def play_in_club():
        for person in (ade, chi):
            table = playing.play(club, person)
        tables.play_out(dealing.start(table, ade))
        for person in (ade, chi):
            seating.stand(table, person)

    def marker_of(month):
        points = sorted(float(points) for _place, _name, points in clubs.table_of(club, month))
        assert len(points) == 2
        return f"{club.get_absolute_url()}{month:%Y-%m}/", "data-points", points

    club = clubs.make_club(ade, chi, tables.make_user(is_guest=True))
    for _ in range(5):
        play_in_club()
    last_month = clubs.turn_the_month(club)
    play_in_club()
    clubs.set_night(club, ade, f"{timezone.localdate() + timedelta(3)}T20:00", weekly="on")

    deal = solo.send_deal(ade, to=chi)
    solo.lose(sending.play(chi, deal).table)
    places = sorted(player.place for player in ranking.ranked(deal))
    return [
        marker_of(last_month),
        marker_of(club.this_month),
        (deal.get_absolute_url(), "data-place", places),
    ]


def fill_account_and_lounge(ade):
    """Gives the member's recovery code, and for some pages a text that each shows."""
    from lounge.lib.brand.models import Brand
    from tests.support import ways_in

    Brand.objects.create(own_name="Ibadan Whot", welcome="Ẹ káàbọ̀", accent="#c2410c")
    ade.passkeys.create(credential_id="a2V5", public_key=b"", sign_count=1, agent=ways_in.ANDROID)
    browser = ways_in.browser(ade, HTTP_USER_AGENT=ways_in.ANDROID)
    made = browser.post("/accounts/recovery-code/", {"password": PASSWORD}, follow=True)
    return ways_in.marked(made, "data-recovery-code"), [
        ("/", "Ibadan Whot"),
        ("/", "Okafor Family"),
        ("/accounts/passkeys/", "on Android"),
    ]


def fill():
    """A little of everything. Gives what a later version must still be able to show."""
    from lounge.hall.models import Block
    from lounge.home import apartments, coins, furnishing
    from lounge.home.models import Furniture
    from lounge.tables import seating
    from lounge.tables.games import log, records
    from lounge.tables.models import Game, RulePreset
    from lounge.tables.models.presets import SavedRules
    from lounge.tables.seating import dealing
    from lounge.tables.seating.fairness import Cut
    from tests.support import tables
    from whot.shuffle import commitment

    ade, chi = (tables.make_user(name, password=PASSWORD) for name in ("Adébáyọ̀", "Chịọma"))
    guest, leaver = tables.make_user(is_guest=True), tables.make_user()
    Block.objects.create(user=chi, blocked=guest)
    SavedRules.objects.create(owner=ade, name="Sunday", settings={"hand_size": 4})
    for preset in RulePreset.objects.all():
        tables.play_out(tables.dealt_table(ade, chi, rules=preset.slug, seats=3))
    tables.play_out(
        tables.dealt_table(guest, leaver, house_rules={"match": "elimination"}, seats=4)
    )
    seating.stand(leaver.seat.table, leaver)
    leaver.delete()
    assert log.pack_some(timedelta(0))
    markers = fill_beyond_the_table(ade, chi) + fill_club_and_deal(ade, chi)
    recovery_code, texts = fill_account_and_lounge(ade)

    happenings = [(0, line, "table") for line in ("offline", "online", "away")] + [(0, "back")]
    for ending in ((0, "leave"), (None, "abandon", "table"), (None, "close", "staff")):
        tables.append(tables.dealt_table(guest), *happenings, ending)

    plainest = Furniture.objects.filter(on_sale=True).order_by("price")[0].slug
    coins.buy(ade, plainest)
    home = furnishing.place(apartments.of(ade), plainest)
    for until in (lambda game: game.over, lambda game: game.turn_moves > 5 and game.turn == 0):
        for person, cut in ((ade, "c0ffee"), (chi, "7")):
            home.table.refresh_from_db()
            seating.sit(home.table, person, Cut(cut, commitment(home.table.next_secret)))
        tables.play_out(dealing.start(home.table, ade), until)
    state = tables.state_of(home.table)
    assert not state.ending

    finished = Game.objects.exclude(ended_at=None).filter(sealed_until=None)
    return {
        "name": ade.name,
        "password": PASSWORD,
        "coins": coins.balance(ade),
        "home": home.get_absolute_url(),
        "wins": {user.name: sum(win.counts for win in user.wins.all()) for user in (ade, chi)},
        "in_play": {"code": home.table.code, "hand": list(map(str, state.game.view(0).hand))},
        "markers": markers,
        "texts": texts,
        "recovery_code": recovery_code,
        "records": {game.key: json.loads(records.record_of(game).to_json()) for game in finished},
    }


if __name__ == "__main__":
    (folder := Path(__file__).with_name(sys.argv[1])).mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(WHOT_DATA_DIR=data, DJANGO_SETTINGS_MODULE="lounge.config.settings")
        os.environ["WHOT_HOUSE_PACE"] = "0"  # No pause between a night's rounds.
        os.environ["WHOT_DEBUG"] = "1"  # Pages need no collected static files.
        django.setup()
        setup_test_environment()
        call_command("migrate", verbosity=0)
        expected = fill()
        sqlite3.connect(f"{data}/lounge.sqlite3").execute(f"VACUUM INTO '{data}/copy'")
        (folder / "lounge.sqlite3.gz").write_bytes(gzip.compress(Path(data, "copy").read_bytes()))
    (folder / "record.json").write_text(json.dumps(list(expected["records"].values())[-1]) + "\n")
    expected["records"] = {key: record["result"] for key, record in expected["records"].items()}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")
