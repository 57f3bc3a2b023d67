"""Someone may sign in, sign up or delete their account in the middle of anything."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.models import User
from lounge.hall import follows
from lounge.home import coins
from lounge.lib import locks
from lounge.lib.errors import TryAgainError
from lounge.nights import organising
from lounge.profiles import erasure
from lounge.realtime.database import Database
from lounge.tables import actions, seating
from lounge.tables.games import outcomes
from lounge.tables.models import Game, Player, Seat
from lounge.tables.seating import dealing
from tests.support import nights
from tests.support.members import client_of, quick_hashing, sign_up
from tests.support.results import counted_wins, regular, result, sign_in_as_member
from tests.support.services import wait_until
from tests.support.tables import make_user, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")
WAITING = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def on_own_connection(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


def somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(WAITING)
        return cursor.fetchone()


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield lambda work, *arguments: pool.submit(on_own_connection, work, *arguments)


@pytest.fixture
def during(monkeypatch, threads):
    """Start `work` on another thread at a function's first call. Gives a way to wait for it."""

    def arrange(module, name, work):
        original, started = getattr(module, name), []

        def interrupted(*arguments, **options):
            if not started:
                started.append(threads(work))
                # On SQLite it cannot even begin until this transaction ends.
                if connection.vendor == "postgresql":
                    wait_until(lambda: started[0].done() or somebody_waits_for_a_lock())
            return original(*arguments, **options)

        monkeypatch.setattr(module, name, interrupted)
        return lambda: started[0].result(60)

    return arrange


def test_a_guest_who_signs_in_during_their_nights_deal_is_seated_as_the_member(during):
    guest, member, other = make_user(is_guest=True), make_user(), make_user()
    night = nights.make_night(guest, other)
    signed_in = during(seating, "seat_parties", lambda: sign_in_as_member(guest, member))
    organising.start(night)
    signed_in()
    [table] = nights.tables_of(night)
    assert set(nights.seated_at(table)) == {member, other}
    assert Seat.objects.get(user=member).table == table


def test_an_account_deleted_during_a_nights_deal_leaves_its_cards_to_the_house(during):
    leaver, *others = nights.people(3)
    night = nights.make_night(leaver, *others)
    erased = during(seating, "seat_parties", lambda: erasure.erase(leaver))
    organising.start(night)
    erased()
    [table] = nights.tables_of(night)
    assert set(nights.seated_at(table)) == {None, *others}
    assert not User.objects.filter(pk=leaver.pk).exists()
    seat = table.game.players.get(user=None).seat
    assert table.game.moves.filter(seat=seat, move="leave").exists()


def test_someone_seated_just_after_leaving_to_delete_their_account_leaves_again(monkeypatch):
    leaver, host = nights.people(2)
    table, leave = waiting_table(host), actions.leave

    def leave_and_be_seated(user):
        monkeypatch.setattr(actions, "leave", leave)
        dealing.start(seating.sit(table, user), host)

    monkeypatch.setattr(actions, "leave", leave_and_be_seated)
    erasure.erase(leaver)
    assert Game.objects.get().moves.filter(seat=1, move="leave").exists()


def test_a_guest_who_signs_up_during_a_deal_is_dealt_in(during, settings):
    quick_hashing(settings)
    host, guest = make_user(), make_user(is_guest=True)
    table, browser = waiting_table(host, guest), client_of(guest)
    signed_up = during(dealing, "new_game", lambda: sign_up(browser, "Ngozi"))
    dealing.start(table, host)
    assert signed_up().status_code == 302
    assert Player.objects.get(seat=1).user.name == "Ngozi"


@pytest.mark.parametrize("guest_won", [True, False])
def test_a_guest_who_signs_in_as_their_game_ends_is_paid_as_the_member(monkeypatch, guest_won):
    guest, member, other = make_user(is_guest=True), regular(), regular()
    game = result(*([guest, other] if guest_won else [other, guest]), announce=False)
    read = outcomes._with_its_players

    def read_and_sign_in(game_id):
        monkeypatch.setattr(outcomes, "_with_its_players", read)
        stale = read(game_id)
        sign_in_as_member(guest, member)
        return stale

    monkeypatch.setattr(outcomes, "_with_its_players", read_and_sign_in)
    outcomes.announce(game.pk)
    assert Game.objects.get().announced
    assert coins.earned_today(member) == coins.FOR_FINISHING + coins.FOR_A_WIN * guest_won
    assert counted_wins(member) == guest_won


def test_both_sides_of_a_deadlock_get_their_work_done():
    first, second = nights.people(2)
    both_hold_one, tries = threading.Barrier(2), []

    @transaction.atomic
    def lock_both(one, other):
        tries.append(one)
        # Without `locks`, whose order the suite would watch.
        User.objects.filter(pk=one.pk).update(speed="brisk")
        if connection.vendor == "postgresql" and len(tries) <= 2:
            both_hold_one.wait(60)
        return User.objects.filter(pk=other.pk).update(local_words=True)

    async def cross(database):
        return await asyncio.gather(
            database.run(lock_both, first, second), database.run(lock_both, second, first)
        )

    with ThreadPoolExecutor(1) as own_loop:
        assert own_loop.submit(asyncio.run, cross(Database())).result() == [1, 1]
    assert len(tries) == (3 if connection.vendor == "postgresql" else 2)


def test_conflicts_that_do_not_stop_are_a_refusal_and_no_outage():
    def refer_to_nobody():
        Seat.objects.create(table=table, user_id=10**9, number=1)

    table = waiting_table(make_user())
    with ThreadPoolExecutor(1) as own_loop, pytest.raises(TryAgainError):
        own_loop.submit(asyncio.run, Database().run(refer_to_nobody)).result()


def test_a_page_whose_other_player_has_just_gone_is_not_found(
    monkeypatch,
):
    user, other = nights.people(2)
    follow = follows.follow

    def follow_too_late(*people):
        erasure.erase(other)
        follow(*people)

    monkeypatch.setattr(follows, "follow", follow_too_late)
    browser = client_of(user)
    assert browser.post(f"/players/{other.pk}/follow/").status_code == 404


def test_a_lock_on_a_user_who_has_gone_is_a_conflict():
    with transaction.atomic(), pytest.raises(locks.ConflictError):
        locks.lock_ids(User, [make_user().pk, 10**9])
