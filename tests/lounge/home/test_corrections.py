"""Coins and the room say what is true after something has changed."""

from django.conf import settings

from lounge.champions import wins
from lounge.champions.models import Win
from lounge.home import coins, door, room
from lounge.realtime.models import Presence
from lounge.tables import seating
from tests.support.homes import deal_at, get, post
from tests.support.processes import on_processes
from tests.support.results import regular, result, sign_in_as_member
from tests.support.tables import make_user


def paid(game, user):
    return [str(note.text) for note in coins.notes(game) if note.user_id == user.pk]


def test_a_voided_win_gives_back_its_coins_until_it_is_put_back(ada):
    start, game = coins.balance(ada), result(ada, regular())
    for _ in range(2):
        wins.void([Win.objects.get()], "Given away")
        assert coins.balance(ada) == start + 5
        assert paid(game, ada) == ["+5 coins for finishing."]
        assert ada.notices.unread().get().text.endswith(": Given away")
        wins.void([Win.objects.get()], "")
        assert coins.balance(ada) == start + 25
        assert paid(game, ada) == ["+25 coins for a counted win."]


def test_beating_yourself_as_a_guest_pays_for_one_finish(ada):
    start, guest = coins.balance(ada), make_user(is_guest=True)
    result(guest, ada)
    result(ada, guest)
    sign_in_as_member(guest, ada)
    assert coins.balance(ada) == start + 2 * 5


def test_someone_watching_the_table_is_in_the_room(lounge_db, flat, ada, tunde, visitor):
    get(visitor, flat.table.get_absolute_url())
    assert [person.name for person in room.read(flat, ada.pk).here] == ["Tunde"]

    class Socket:
        user_id, origin, pinged_at, language = tunde.pk, "", None, settings.LANGUAGE_CODE

        async def push(self, html):
            pass

    async def watch_for_a_while(registry):
        table = await registry.table(flat.table.code)
        await table.connect(Socket(), after_drop=False)
        table.tick()
        await registry.runtime.presence.report()

    Presence.objects.all().delete()
    on_processes(watch_for_a_while)
    door.set_door(flat, "knock")
    flat.refresh_from_db()
    assert door.is_welcome(flat, tunde.pk)


def test_after_a_new_link_the_room_leads_to_the_game_in_play(flat, ada, tunde, owner):
    old = deal_at(flat.table, ada, tunde)
    page = post(owner, "/home/link/")
    assert page.all("#play a")[0]["href"] == old.get_absolute_url()


def test_let_back_in_undoes_a_removal_from_the_table(flat, ada, tunde):
    for person in (ada, tunde):
        seating.sit(flat.table, person)
    seating.remove(flat.table, ada, 1)
    door.let_in(flat, tunde)
    assert seating.sit(flat.table, tunde).seats.count() == 2


def test_the_owner_is_told_of_each_knock_in_turn(flat, ada, tunde):
    door.set_door(flat, "knock")
    for visitor in (tunde, bisi := make_user("Bisi")):
        door.knock(flat, visitor)
    assert ada.notices.get().text == "Bisi is knocking at your door."
    door.let_in(flat, bisi)
    assert ada.notices.get().text == "Tunde is knocking at your door."
    door.not_now(flat, tunde)
    assert not ada.notices.exists()
