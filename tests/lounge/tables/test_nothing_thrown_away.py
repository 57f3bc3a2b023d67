"""What somebody was in the middle of outlasts a wait, a detour and a reload."""

from datetime import timedelta
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from django.core.cache import cache
from django.utils import timezone

from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.models import Game, SavedRules, Seat, Table
from lounge.tables.seating import dealing
from tests.support.homes import client_of, get
from tests.support.rules import filled_in, soup, submit
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")

FORM = "#rules"


def rules_page(table):
    return f"/t/{table.code}/rules/"


def wait(minutes):
    then = timezone.now() - timedelta(minutes=minutes)
    Table.objects.update(host_active_at=then)
    Seat.objects.update(sat_at=then)
    Game.objects.exclude(ended_at=None).update(ended_at=then)
    seating.tidy()


def fresh(table):
    return Table.objects.get(pk=table.pk)


@pytest.mark.parametrize("then", ["saves", "cancels", "stays away"])
def test_nobody_starts_the_game_while_the_host_is_on_the_rules_form(then):
    table = waiting_table(ada := make_user(), bayo := make_user())
    host = client_of(ada)
    fields = filled_in(host.get(rules_page(table)), FORM)
    wait(2)
    with pytest.raises(RefusedError, match="The host is changing the rules"):
        dealing.start(table, bayo)
    if then == "saves":
        host.post(rules_page(table), fields)
        with pytest.raises(RefusedError, match="The host deals"):
            dealing.start(table, bayo)
        return
    if then == "cancels":
        host.get(table.get_absolute_url())
    else:
        cache.clear()
    assert dealing.start(table, bayo).in_play


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("guests", [0, 1])
def test_a_host_on_the_rules_form_keeps_the_table_after_a_game(public, guests):
    ada, *others = (make_user() for _ in range(1 + guests))
    play_out(table := dealt_table(ada, *others, public=public))
    host = client_of(ada)
    fields = filled_in(host.get(rules_page(table)), FORM)
    for other in others:
        dealing.play_again(table, other)
    wait(4)
    assert host.post(rules_page(table), fields | {"hand_size": 4}).url == table.get_absolute_url()
    assert (fresh(table).host, fresh(table).rules.hand_size) == (ada, 4)


def test_play_again_deals_nothing_while_a_ready_host_is_on_the_rules_form():
    play_out(table := dealt_table(ada := make_user(), bayo := make_user()))
    dealing.play_again(table, ada)
    client_of(ada).get(rules_page(table))
    dealing.play_again(table, bayo)
    assert not fresh(table).in_play
    assert dealing.start(table, ada).in_play


@pytest.mark.parametrize("public", [False, True])
def test_play_again_against_the_house_deals_however_long_the_result_was_read(public):
    play_out(table := dealt_table(ada := make_user(), public=public))
    wait(4)
    assert fresh(table).host == (None if public else ada)
    dealing.play_again(table, ada)
    assert fresh(table).in_play


def test_signing_up_from_the_rules_form_keeps_the_edits():
    table = waiting_table(guest := make_user(is_guest=True))
    host, edits = client_of(guest), {"hand_size": ["4"], "seats": ["3"], "local_words": ["on"]}
    away = submit(host, rules_page(table) + "?from=street", FORM, sign_up="", **edits).url
    secret = "pepper soup at nine"
    onward = host.post(away, {"username": "Ada", "password1": secret, "password2": secret}).url
    [back] = parse_qs(urlsplit(onward).query)["next"]
    assert filled_in(host.get(back), FORM).items() >= edits.items()
    assert fresh(table).house_rules == {}
    submit(host, back, FORM, save_as="Ours")
    assert (fresh(table).preset.slug, fresh(table).house_rules) == ("street", {"hand_size": 4})
    assert SavedRules.objects.get().rules == fresh(table).rules


def test_deleting_a_saved_set_keeps_the_edits():
    table = waiting_table(ada := make_user())
    saved = SavedRules.objects.create(owner=ada, name="Old", settings={})
    host = client_of(ada)
    page = host.get(rules_page(table))
    delete = soup(page).select_one(".saved details button")["formaction"]
    back = host.post(delete, filled_in(page, FORM) | {"hand_size": 4}, follow=True)
    assert filled_in(back, FORM)["hand_size"] == ["4"]
    assert not SavedRules.objects.filter(pk=saved.pk).exists()


def test_ball_angle_and_carpet_is_saved_with_a_set_and_outlasts_choosing_a_preset():
    first = waiting_table(ada := make_user())
    host = client_of(ada)
    submit(host, rules_page(first), FORM, local_words="on", save_as="Ours")
    seating.stand(first, ada)
    page = rules_page(waiting_table(ada))
    assert "local_words" not in filled_in(host.get(page), FORM)
    assert "local_words" in filled_in(host.get(page, {"saved": SavedRules.objects.get().pk}), FORM)
    again = submit(host, page + "?from=street", FORM, local_words="on", start_again="")
    assert "local_words" in filled_in(host.get(again.url), FORM)


def test_eight_seats_are_judged_as_eight():
    table = waiting_table(ada := make_user())
    host = client_of(ada)
    refused = submit(host, rules_page(table), FORM, seats=8, hand_size=8, two_packs_from="")
    assert "8 cards each for 8 players" in refused.text
    assert "for 6 players" not in refused.text
    submit(host, rules_page(table), FORM, seats=8, hand_size=8)
    assert dealing.start(table, ada).game.rules.hand_size == 8


def test_the_question_before_a_removal_is_in_the_address_so_a_reload_keeps_it():
    table = waiting_table(ada := make_user(), bayo := make_user("Bayo"), make_user())
    page = get(client_of(ada), table.get_absolute_url())
    assert not page.all(".sheet.open")
    [button] = page.all("[aria-label='Remove Bayo']")
    asking = f"{table.get_absolute_url()}?{button['name']}={button['value']}"
    assert get(client_of(ada), asking).text(".sheet.open .danger") == "Remove Bayo from the table"
    assert not get(client_of(bayo), asking).all(".sheet.open")


def test_a_shared_replay_opens_at_the_move_on_show(client):
    game = play_out(dealt_table(make_user()))
    path = f"/games/{game.key}/?seat=1&move=12"
    page = get(client, path + "&open=share-sheet")
    assert page.text("[data-link]") == f"http://testserver{path}"
    assert page.all(".share a")[0]["href"].endswith(quote(path, safe=""))
    code = page.all(".share img")[0]["src"]
    plain = client.get(code.partition("?")[0]).content
    assert client.get(code).content != plain == client.get(code + "&other=1").content
