"""A tap acts on what its page showed, and whoever it affects is told."""

import pytest

from lounge.hall import invitations
from lounge.lib.errors import RefusedError
from lounge.tables import actions, seating
from lounge.tables.models import Game, RulePreset, Seat, Table
from lounge.tables.notices import DealtWithout
from lounge.tables.seating import dealing
from tests.support.hall import in_the_room
from tests.support.homes import client_of, get, post
from tests.support.processes import at_once
from tests.support.results import sign_in_as_member
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from whot.shuffle import commitment

pytestmark = pytest.mark.usefixtures("lounge_db")


def fields_of(page):
    return {one["name"]: one["value"] for one in page.all("input[type=hidden]")}


def told(user):
    return [notice.text for notice in user.notices.unread()]


def switch(table, host, slug):
    preset = RulePreset.objects.get(slug=slug)
    seating.set_rules(table, host, preset, preset.rules, table.size, "normal")


@pytest.mark.parametrize("path", ["/play/", "/tables/"])
def test_a_newcomers_two_taps_at_once_make_one_guest_and_one_table(client, path):
    form, other = fields_of(get(client, "/")), type(client)()
    other.cookies["csrftoken"] = client.cookies["csrftoken"].value
    answers = at_once(lambda: client.post(path, form), lambda: other.post(path, form))
    seat = Seat.objects.get()
    assert [answer.url for answer in answers] == [seat.table.get_absolute_url()] * 2
    assert client.session["_auth_user_id"] == other.session["_auth_user_id"] == str(seat.user_id)


def test_the_next_guest_after_signing_out_is_somebody_new(client):
    client.get("/")
    client.post("/lounge/enter/")
    first = client.session["_auth_user_id"]
    client.post("/accounts/logout/")
    client.post("/lounge/enter/")
    assert client.session["_auth_user_id"] != first


def test_a_hash_is_called_shown_only_if_somebody_cut_against_it(client):
    form = fields_of(get(client, "/")) | {"cut": "abc"}
    results = []
    for _ in range(2):
        page = client.post("/play/", form).url
        play_out(Seat.objects.get().table)
        results.append("shown before the deal" in get(client, page).text("#proof"))
    assert results == [True, False]


def test_the_hash_on_the_page_is_kept_to_with_no_cut(client):
    client.post("/play/", form := fields_of(get(client, "/")))
    assert commitment(Game.objects.get().secret) == form["hash"]


def test_an_old_waiting_page_neither_deals_again_nor_gives_up_a_game():
    table = waiting_table(ada := make_user(), make_user())
    host, address = client_of(ada), table.get_absolute_url()
    form = fields_of(get(host, address))
    host.post(f"{address}start/", form)
    assert "just been dealt" in post(host, f"{address}leave/", between_games="").text("#notice")
    play_out(table)
    host.post(f"{address}start/", form)
    assert (Game.objects.count(), table.seats.count()) == (1, 2)


def test_remove_spares_whoever_has_since_taken_the_seat():
    table = waiting_table(ada := make_user(), bayo := make_user())
    (button,) = get(client_of(ada), table.get_absolute_url()).all(".removing [name=person]")
    seating.stand(table, bayo)
    seating.sit(table, chi := make_user())
    page = post(client_of(ada), button["formaction"], person=button["value"])
    assert "nobody was removed" in page.text("#notice")
    assert table.seats.filter(user=chi).exists()


def test_someone_removed_is_told_and_can_be_let_back_or_invited():
    table = waiting_table(
        ada := make_user("Ada"), bayo := in_the_room(), chi := make_user(), seats=3
    )
    seating.remove(table, ada, 1)
    assert told(bayo) == [f"Ada removed you from {table}."]
    (button,) = get(client_of(ada), table.get_absolute_url()).all("[formaction$='let-back/']")
    post(client_of(ada), button["formaction"], person=button["value"])
    assert told(bayo) == [f"Ada has let you back in at {table}."]
    seating.sit(table, bayo)

    seating.remove(table, ada, 1)
    with pytest.raises(RefusedError, match="only the host"):
        invitations.send(chi, bayo, invitations.Place.at(table))
    invitations.send(ada, bayo, invitations.Place.at(table))
    assert seating.sit(table, bayo).seats.count() == 3


def test_signing_in_is_no_way_back_after_removal():
    guest, member = make_user(is_guest=True), make_user()
    table = waiting_table(ada := make_user(), guest)
    seating.remove(table, ada, 1)
    sign_in_as_member(guest, member)
    with pytest.raises(RefusedError, match="removed you"):
        seating.sit(table, member)
    seating.sit(table, disguise := make_user(is_guest=True))
    sign_in_as_member(disguise, member)
    assert table.seats.get().user == ada


@pytest.mark.parametrize("by", ["host", "staff"])
def test_nobody_plays_again_under_rules_that_they_were_not_shown(by):
    table = dealt_table(ada := make_user(), bayo := make_user())
    play_out(table)
    client, address = client_of(bayo), table.get_absolute_url()
    old = fields_of(get(client, address))
    if by == "host":
        switch(table, ada, "street")
    else:
        table.preset.settings["defence"] = "none"
        table.preset.save()
    page = post(client, f"{address}again/", **old)
    assert page.text("#notice") == seating.NEW_RULES
    assert "Next game:" in page.text(".new-rules h3")
    assert page.all(".new-rules li")
    assert not Seat.objects.get(user=bayo).ready
    post(client, f"{address}again/", **fields_of(page))
    assert Seat.objects.get(user=bayo).ready


def test_those_waiting_are_told_what_a_new_preset_changes():
    table = waiting_table(ada := make_user(), bayo := make_user())
    switch(table, ada, "naija-classic")
    assert told(bayo) == []
    switch(table, ada, "knockout")
    assert told(ada) == []
    (notice,) = told(bayo)
    assert "Its rules are Knockout" in notice
    assert "puts you out" in notice
    preset = RulePreset.objects.get(slug="knockout")
    preset.settings["hand_size"] = 4
    preset.save()
    assert "4 cards each" in told(ada)[0]


def test_someone_still_reading_the_result_is_told_of_the_next_deal():
    table = dealt_table(ada := make_user(), bayo := make_user())
    play_out(table)
    dealing.start(table, ada)
    assert (told(ada), told(bayo)) == ([], [DealtWithout(table).words()])


@pytest.mark.parametrize(("staying", "games"), [(2, 2), (1, 1)])
def test_the_deal_comes_when_the_last_undecided_player_leaves(staying, games):
    leaver, *others = (make_user() for _ in range(staying + 1))
    play_out(table := dealt_table(leaver, *others))
    for user in others:
        dealing.play_again(table, user)
    actions.leave(leaver)
    assert Table.objects.get(pk=table.pk).games.count() == games
