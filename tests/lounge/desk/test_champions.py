"""Farming, and the champions as CSV."""

import csv
import io
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import suspensions
from lounge.champions import wins
from lounge.champions.models import Win
from lounge.desk import farming
from lounge.tables.models import Move
from tests.support.members import client_of
from tests.support.results import counted_wins, regular, result
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db

FARMING, CSV = "/admin/desk/farming/", "/admin/desk/champions/"


def beat(winner, *losers, card="circle-7", **options):
    game = result(winner, *losers, **options)
    for seat in range(1, len(losers) + 1):
        Move.objects.create(
            game=game, seq=seat, at=game.ended_at, seat=seat, move=card, by="person"
        )
    return game


def suspects():
    found = farming.suspects(timezone.localdate())
    return {one.leader.name: (len(one.wins), one.from_the_few, one.given_away) for one in found}


def rows(staff, **days):
    text = staff.get(CSV, days).content.decode("utf-8-sig")
    return [(row["place"], row["name"], row["wins"]) for row in csv.DictReader(io.StringIO(text))]


def test_wins_mostly_from_a_few_opponents_stand_out():
    farmer, honest, mixed, friend = map(regular, ["Farmer", "Honest", "Mixed", "Friend"])
    for _ in range(3):
        beat(farmer, friend), beat(mixed, friend), beat(mixed, regular())
        beat(honest, friend, regular())
    beat(farmer, regular())
    assert suspects() == {"Farmer": (4, 3, 0)}


def test_different_guests_are_different_opponents_even_once_deleted():
    honest, farmer, own = regular("Honest"), regular("Farmer"), make_user(is_guest=True)
    guests = [make_user(is_guest=True) for _ in range(5)]
    for guest in guests:
        beat(honest, guest), beat(farmer, own)
    assert suspects() == {"Farmer": (5, 5, 0)}
    for guest in guests:
        guest.delete()
    assert suspects() == {"Farmer": (5, 5, 0)}


def test_a_friend_who_deletes_their_account_is_still_one_opponent():
    farmer, friend = regular("Farmer"), regular()
    for _ in range(3):
        beat(farmer, friend)
    friend.delete()
    assert suspects() == {"Farmer": (3, 3, 0)}


def test_a_suspended_farmer_stays_on_the_list_and_takes_nobodys_place(staff):
    farmer, other, friend = regular("Farmer"), regular("Other"), regular()
    for winner in [farmer] * 4 + [other] * 3:
        beat(winner, friend)
    suspensions.suspend(farmer, "Farming", None)
    page = Page(staff.get(FARMING).text)
    assert page.text(f"[data-suspect='{farmer.pk}'] h2") == "Farmer › Suspended"
    assert page.text(f"[data-suspect='{other.pk}'] h2") == "1. Other ›"


def test_games_given_away_stand_out_whoever_gave_them():
    farmer = regular("Farmer")
    beat(farmer, (regular(), {"stayed": False, "left": True}))
    beat(farmer, (regular(), {"own_moves": 1}))
    beat(farmer, regular(), card="market")
    beat(farmer, (regular(), {"stayed": False}), regular())
    assert suspects() == {"Farmer": (4, 0, 3)}


def test_looking_changes_nothing_and_voiding_takes_the_ticked_wins_together(staff, warden):
    farmer, friend = regular("Farmer"), regular()
    for _ in range(3):
        beat(farmer, friend)
    fair = beat(farmer, regular())
    ticked = [box["value"] for box in Page(staff.get(FARMING).text).all("[name=win][checked]")]
    assert "Nothing was voided" in staff.post(FARMING, {"win": ticked, "reason": " "}).text
    assert counted_wins(farmer) == 4
    assert not farmer.notices.exists()

    for _ in range(2):
        staff.post(FARMING, {"win": ticked, "reason": "Farmed"})
    assert Win.objects.get(void_reason="").game == fair
    assert counted_wins(farmer) == 1
    assert farmer.notices.get().text.startswith("Staff took 3 of your wins")
    entries = LogEntry.objects.filter(user=warden, change_message__endswith=": Farmed")
    assert sorted(entry.content_type.model for entry in entries) == ["user", "win", "win", "win"]
    assert suspects() == {}


def test_the_list_takes_the_same_queries_however_many_are_on_it(staff):
    counts = []
    for _ in range(3):
        farmer, friend = regular(), regular()
        for _ in range(3):
            beat(farmer, friend)
        with CaptureQueriesContext(connection) as queries:
            staff.get(FARMING)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_voiding_needs_the_right_to_change_wins():
    beat(regular(), regular())
    client = client_of(looker := make_user(is_staff=True))
    assert client.get(FARMING).status_code == client.get(CSV).status_code == 403
    looker.user_permissions.set(Permission.objects.filter(codename="view_win"))
    assert client.get(FARMING).status_code == 200
    assert client.post(FARMING, {"win": Win.objects.get().pk, "reason": "x"}).status_code == 403


def test_the_csv_ranks_a_day_or_a_range_as_the_boards_do(staff):
    ada, number, banned = regular("Adébáyọ̀"), regular("007"), regular()
    guest = make_user(is_guest=True, nickname="-1")
    now = timezone.localtime().replace(hour=12)
    for winner, days_ago in (ada, 9), (number, 2), (ada, 2), (ada, 1), (guest, 1), (banned, 1):
        beat(winner, regular(), at=(now := now + timedelta(seconds=1)) - timedelta(days=days_ago))
    wins.void([beat(number, regular(), at=now - timedelta(days=1)).wins.get()], "Farmed")
    banned.is_active = False
    banned.save()
    first, last = (now.date() - timedelta(days=back) for back in (2, 1))
    assert rows(staff, first=first) == [("1", "'007", "1"), ("2", "Adébáyọ̀", "1")]
    assert rows(staff, first=first, last=last) == [
        ("1", "Adébáyọ̀", "2"),
        ("2", "'007", "1"),
        ("3", "'-1 (guest)", "1"),
    ]
    assert len(rows(staff, first="0001-01-01", last="9999-12-31")) == 3


def test_a_bad_day_is_explained(staff):
    assert (
        "before the first day" in staff.get(CSV, {"first": "2026-03-02", "last": "2026-03-01"}).text
    )
    assert "Give a date" in staff.get(CSV, {"first": "soon"}).text
    assert "Give a date" in staff.get(FARMING, {"day": "soon"}).text
