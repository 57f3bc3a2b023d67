"""Pages and notices that the world has moved on from."""

import asyncio
from datetime import timedelta
from threading import Event

import httpx
import pytest
from django.db.models.signals import pre_save
from django.utils import timezone

from accounts.models import User
from lounge.home import door
from lounge.server.handler import OneThreadHandler
from lounge.server.page_queue import PageQueueMiddleware
from lounge.tables import actions, seating
from lounge.tables.models import RulePreset, Table
from lounge.tables.seating import dealing
from tests.support.homes import client_of, furnished, get, post
from tests.support.members import PASSWORD
from tests.support.processes import on_processes, settle
from tests.support.results import sign_in_as_member
from tests.support.rules import make_staff
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def hidden_fields(page):
    return {one["name"]: one.get("value", "") for one in page.all("input[type=hidden]")}


def switch(table, host, slug):
    preset = RulePreset.objects.get(slug=slug)
    seating.set_rules(table, host, preset, preset.rules, table.size, "normal")


def test_only_the_newest_rules_are_told_of_and_only_while_seated():
    table = waiting_table(ada := make_user(), bayo := make_user())
    for slug in ("street", "knockout"):
        switch(table, ada, slug)
    assert "Its rules are Knockout" in bayo.notices.get().text
    seating.stand(table, bayo)
    assert not bayo.notices.exists()


def test_a_seat_is_not_taken_under_rules_that_were_not_shown(client):
    table = waiting_table(ada := make_user())
    old = hidden_fields(get(client, table.get_absolute_url()))
    switch(table, ada, "knockout")
    assert post(client, f"/t/{table.code}/sit/", **old).text("#notice") == seating.NEW_RULES
    assert table.seats.count() == 1


def test_every_knock_is_told_of_and_follows_a_guest_who_signs_in():
    flat = furnished(ada := make_user())
    door.set_door(flat, "knock")
    door.knock(flat, make_user("Tunde"))
    ada.notices.all().delete()
    door.knock(flat, guest := make_user(is_guest=True))
    assert ada.notices.get().text.startswith(guest.name)
    sign_in_as_member(guest, bisi := make_user("Bisi"))
    client_of(ada).post(ada.notices.get().action)
    flat.refresh_from_db()
    assert door.is_welcome(flat, bisi.pk)
    assert ada.notices.get().text.startswith("Tunde")


def test_an_old_admin_page_does_not_lift_a_suspension():
    ada, staff = make_user("Ada"), client_of(make_staff())
    address = f"/admin/accounts/user/{ada.pk}/change/"
    old = hidden_fields(get(staff, address))
    ada.is_active = False
    ada.save()
    staff.post(address, old | {"name": "Adaeze", "is_active": "on"})
    ada.refresh_from_db()
    assert (ada.username, ada.is_active) == ("Adaeze", False)


def test_with_no_script_someone_waiting_for_another_game_is_soon_shown_it():
    table = dealt_table(ada := make_user(), make_user())
    play_out(table)
    client, refresh = client_of(ada), "meta[http-equiv=refresh]"
    assert get(client, table.get_absolute_url()).all(refresh)[0]["content"].startswith("20")
    assert post(client, f"/t/{table.code}/again/").all(refresh)[0]["content"].startswith("3")


def test_a_form_whose_browser_hangs_up_is_seen_through_for_the_second_tap():
    site, in_view, has_gone = PageQueueMiddleware(OneThreadHandler()), Event(), Event()

    def hold_the_view(**_):
        in_view.set()
        assert has_gone.wait(60)

    async def on_a_line_that_drops(scope, receive, send):
        messages, hung_up = [await receive()], asyncio.Event()
        while messages[-1]["more_body"]:
            messages.append(await receive())

        async def receive_then_hang_up():
            if messages:
                return messages.pop(0)
            assert await asyncio.to_thread(in_view.wait, 60)
            hung_up.set()
            return {"type": "http.disconnect"}

        async def drop(message):
            """Nobody is there to hear the answer."""

        answering = asyncio.create_task(site(scope, receive_then_hang_up, drop))
        await hung_up.wait()
        await settle()
        has_gone.set()
        await answering
        raise ConnectionResetError

    async def tap_twice():
        options = {"base_url": "http://127.0.0.1", "follow_redirects": True}
        browser = httpx.AsyncClient(transport=httpx.ASGITransport(site), **options)
        form = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
        form |= hidden_fields(Page((await browser.get("/accounts/signup/")).text))
        tap = browser.build_request("POST", "/accounts/signup/", data=form)
        with pytest.raises(ConnectionResetError):
            await httpx.ASGITransport(on_a_line_that_drops).handle_async_request(tap)
        return await browser.send(tap)

    pre_save.connect(hold_the_view, sender=User)
    try:
        second = on_processes(tap_twice, count=0)
    finally:
        pre_save.disconnect(hold_the_view, sender=User)
    assert "Welcome to the lounge, Ada" in second.text


def test_a_notice_of_new_rules_shrinks_to_a_sentence_at_the_deal():
    table = waiting_table(ada := make_user(), bayo := make_user())
    switch(table, ada, "street")
    Table.objects.update(rules_changed_at=timezone.now() - timedelta(minutes=1))
    dealing.start(table, ada)
    assert bayo.notices.get().text.endswith(f"at {table}. Tap Street there to read its rules.")


def test_whoever_loses_a_seat_to_time_or_to_staff_is_told():
    slow, *keen = (make_user() for _ in range(3))
    play_out(table := dealt_table(slow, *keen))
    for user in keen:
        dealing.play_again(table, user)
    table.games.update(ended_at=timezone.now() - timedelta(minutes=4))
    seating.tidy()
    actions.close_table(table)
    assert "was dealt without you" in slow.notices.get().text
    assert keen[0].notices.get().text == f"Staff closed {table}, where you had a seat."
