"""A request borrows from its page's feed, but never shows somebody their own past."""

import pytest

from lounge.clubs import months
from lounge.clubs.views.reading import ClubPage
from lounge.hall.models import Block
from lounge.hall.views.lounge import LoungePage
from lounge.nights import attendance
from lounge.nights.views.watching import NightPage
from lounge.realtime import process
from lounge.realtime.models import Presence
from lounge.tables import seating
from tests.support import clubs
from tests.support.feeds import beside_a_feed
from tests.support.members import client_of
from tests.support.nights import make_night
from tests.support.processes import settle
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def test_the_lounge_shows_people_their_own_seats_and_blocks_at_once(monkeypatch):
    ada, bola, chi, dayo = map(make_user, ["Ada", "Bola", "Chi", "Dayo"])
    left = waiting_table(ada, public=True)

    def act():
        seating.stand(left, ada)
        waiting_table(bola, public=True)
        Block.objects.create(user=chi, blocked=ada)
        pages = [client_of(user).get("/").text for user in (ada, bola, chi, dayo)]
        return [[one for one in ("Ada", "Bola") if f"{one}’s table" in page] for page in pages]

    assert beside_a_feed(monkeypatch, act, LoungePage) == [["Bola"], ["Bola"], [], ["Ada"]]


def test_a_nights_page_is_read_afresh_after_a_change(monkeypatch):
    night = make_night(ada := make_user("Ada"), bola := make_user("Bola"))

    def act():
        attendance.withdraw(night, bola)
        process.run(lambda _: settle())
        page = Page(client_of(ada).get(night.get_absolute_url()).text)
        return [row["data-player"] for row in page.all("[data-player]")]

    assert beside_a_feed(monkeypatch, act, NightPage, night.code) == ["Ada"]


def test_whoever_comes_back_to_a_night_is_counted_as_there(monkeypatch):
    night = make_night(ada := make_user("Ada"), make_user("Bola"))
    Presence.objects.all().delete()

    def act():
        return Page(client_of(ada).get(night.get_absolute_url()).text).text("#count")

    assert "1 here" in beside_a_feed(monkeypatch, act, NightPage, night.code)


def test_a_clubs_month_is_borrowed_until_a_game_is_counted(monkeypatch):
    club = clubs.make_club(ada := make_user("Ada"), bola := make_user("Bola"))

    def rows():
        return len(Page(client_of(ada).get(club.get_absolute_url()).text).all("[data-points]"))

    def act():
        with monkeypatch.context() as patch:
            patch.delattr(months, "table")
            before = rows()
        clubs.counted(club, ada, bola)
        process.run(lambda _: settle())
        return before, rows()

    assert beside_a_feed(monkeypatch, act, ClubPage, club.code, user=ada) == (0, 2)
