import pytest

from lounge.rulesets.fields import GROUPS
from lounge.tables import seating
from lounge.tables.models import RulePreset, SavedRules, Table
from lounge.tables.seating import dealing
from tests.support.rules import filled_in, soup, submit, words
from tests.support.tables import make_user, waiting_table
from whot import PRESETS
from whot.rules import SETTINGS

FORM = "form[novalidate]"


@pytest.fixture
def host(db, client):
    user = make_user("Adaeze")
    client.force_login(user)
    return user


def page_of(table, query=""):
    return f"/t/{table.code}/rules/{query}"


def change(client, table, query="", **typed):
    response = submit(client, page_of(table, query), FORM, **typed)
    table.refresh_from_db()
    return response


def start_from(client, table, name, **typed):
    """Tap a preset or a saved set. Gives the query of the page that it leads to."""
    page = client.get(page_of(table))
    chip = soup(page).find("button", string=name)
    sent = filled_in(page, FORM) | typed | {chip["name"]: ""}
    return client.post(page_of(table, chip["formaction"]), sent).url.removeprefix(page_of(table))


def refusal(response):
    assert response.status_code == 400
    return words(response, ".refusals").replace(" :", ":")


def told(response):
    assert response.status_code == 302
    return [str(message) for message in response.wsgi_request._messages][-1]


def test_every_setting_has_a_place_in_the_form():
    placed = [setting for settings in GROUPS.values() for setting in settings]
    assert sorted(placed) == sorted(SETTINGS)


@pytest.mark.parametrize("slug", PRESETS)
def test_switching_preset_makes_no_house_rules(client, host, slug):
    table = waiting_table(host, seats=8, house_rules={"hand_size": 4})
    assert not soup(client.get(page_of(table, f"?from={slug}"))).select(".groups .tag")
    assert change(client, table, f"?from={slug}").url == table.get_absolute_url()
    assert (table.preset.slug, table.house_rules) == (slug, {})
    assert table.size == PRESETS[slug].max_players


def test_every_setting_can_be_changed_and_is_what_gets_dealt(client, host):
    table = waiting_table(host)
    settings = {
        "hand_size": 4,
        "whot_cards": 0,
        "two_packs_from": 3,
        "hold_on": 3,
        "pick_two": 4,
        "pick_three": 7,
        "suspension": 1,
        "general_market": 13,
        "defence": "none",
        "whot_blocks_pick": True,
        "star_suspends_two": True,
        "play_from_market": True,
        "no_finish_on": ["pick_two", "whot"],
        "last_card": "optional",
        "last_card_penalty": 3,
        "empty_market": "tender",
        "ranking": "cards",
        "match": "knockout",
        "knockout_at": 50,
        "turn_seconds": 20,
    }
    change(client, table, seats=3, level="master", **settings)
    assert table.house_rules == settings
    change(client, table)
    game = dealing.start(table, host).game
    assert game.settings == settings | {"max_players": 8}
    assert (game.house_level, game.players.count()) == ("master", 3)


def test_rules_are_checked_for_this_tables_seats(client, host):
    table = waiting_table(host, seats=2)
    change(client, table, hand_size=12)
    assert table.rules.hand_size == 12
    assert "Cards each: 12 cards each for 4 players" in refusal(change(client, table, seats=4))
    assert table.size == 2
    change(client, table, seats=4, two_packs_from=4)
    assert (table.size, table.rules.hand_size) == (4, 12)


def test_a_small_preset_stretches_to_the_people_seated(client, host):
    table = waiting_table(host, *(make_user() for _ in range(4)))
    change(client, table, "?from=lagos-hotel")
    assert (table.size, table.house_rules) == (5, {"max_players": 5})


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"pick_three": "8"}, "Suspension: 8 is already Pick three."),
        ({"turn_seconds": "4"}, "Seconds a turn: Give a whole number from 5 to 300."),
        ({"knockout_at": "plenty"}, "Knockout score: Give a whole number from 20 to 500."),
        ({"turn_seconds": ""}, "Seconds a turn: A public table always has a clock."),
        ({"seats": "2"}, "Seats: 3 people are seated, so 2 are too few."),
    ],
)
def test_a_refusal_names_the_field_and_keeps_what_was_typed(client, host, typed, reason):
    table = waiting_table(host, make_user(), make_user(), public=True)
    typed = typed | {"hand_size": "9", "save_as": "Ours"}
    response = change(client, table, **typed)
    assert reason in refusal(response)
    kept = filled_in(response, FORM)
    assert {name: kept[name][0] for name in typed} == typed
    assert not soup(response).select("details:not([open]) .errorlist")
    assert table.house_rules == {}
    assert not SavedRules.objects.exists()


@pytest.mark.parametrize("junk", ["", "9" * 5000, "²"])
def test_nonsense_in_every_field_is_refused(client, host, junk):
    table = waiting_table(host)
    fields = dict.fromkeys([*SETTINGS, "preset", "seats", "level", "save_as"], junk)
    response = client.post(page_of(table), fields, query_params={"from": junk, "saved": junk})
    assert "Preset:" in refusal(response)


def test_a_private_table_needs_no_clock(client, host):
    table = waiting_table(host)
    change(client, table, turn_seconds="")
    assert table.rules.turn_seconds is None


@pytest.mark.parametrize(("seats", "suggested"), [(4, False), (5, True), (6, True), (7, False)])
def test_two_packs_are_suggested_for_five_or_six(client, host, seats, suggested):
    table = waiting_table(host, seats=seats)
    assert bool(soup(client.get(page_of(table))).select(".suggestion.now")) == suggested
    change(client, table, two_packs="on")
    assert table.house_rules == ({"two_packs_from": 5} if suggested else {})
    assert not soup(client.get(page_of(table))).select(".suggestion.now")


def test_only_whoever_may_set_the_rules_can(client, host):
    other = make_user()
    table = waiting_table(host, other)
    fields = filled_in(client.get(page_of(table)), FORM) | {"hand_size": 3}
    for row, reason in [
        ({"host": other}, "Only the host can change the rules"),
        ({"host": host, "owner": other}, "Only the owner of this table can change the rules"),
        ({"owner": None, "rules_locked": True}, "The rules at this table are fixed"),
    ]:
        Table.objects.filter(pk=table.pk).update(**row)
        assert told(client.get(page_of(table))) == reason
        assert told(client.post(page_of(table), fields)) == reason
    client.logout()
    Table.objects.filter(pk=table.pk).update(rules_locked=False, host=None)
    assert told(client.post(page_of(table), fields)) == "Only the host can change the rules"
    assert Table.objects.get(pk=table.pk).house_rules == {}


def test_a_deal_that_beats_the_form_stands(client, host):
    table = waiting_table(host)
    fields = filled_in(client.get(page_of(table)), FORM) | {"hand_size": 3}
    dealing.start(table, host)
    response = client.post(page_of(table), fields)
    assert "cannot change once the cards are dealt" in refusal(response)
    assert filled_in(response, FORM)["hand_size"] == ["3"]
    assert "cannot change" in told(client.get(page_of(table)))


def test_a_retired_preset_stays_only_where_it_is_in_use(client, host):
    table = waiting_table(host, rules="street")
    RulePreset.objects.filter(slug__in=["street", "relaxed"]).update(retired=True)
    assert "no longer on offer" in refusal(change(client, table, preset="relaxed"))
    change(client, table, hand_size=4)
    assert (table.preset.slug, table.house_rules) == ("street", {"hand_size": 4})


def test_a_lounge_table_goes_back_to_what_staff_set(client, host):
    table = seating.sit(Table.objects.get(name="Under the Mango Tree"), host)
    change(client, table, "?from=street", seats=2, preset="street")
    assert (table.rules, table.size) == (PRESETS["street"], 4)
    seating.stand(table, host)
    table.refresh_from_db()
    assert table.rules == PRESETS["naija-classic"]


def test_a_member_saves_reuses_replaces_and_deletes_a_rule_set(client, host):
    first = waiting_table(host, rules="street")
    change(client, first, hand_size=3, save_as=" Sunday  rice ")
    change(client, first, hand_size=4, save_as="sunday Rice")
    seating.stand(first, host)
    table = waiting_table(host)
    change(client, table, start_from(client, table, "Sunday rice"))
    assert (table.preset.slug, table.house_rules) == ("street", {"hand_size": 4})
    client.post(soup(client.get(page_of(table))).select_one(".saved details button")["formaction"])
    assert not SavedRules.objects.exists()


def test_choosing_a_rule_set_keeps_the_seats(client, host):
    table = waiting_table(host, seats=2)
    change(client, table, hand_size=8, save_as="Big hands")
    change(client, table, hand_size=6, seats=4)
    change(client, table, start_from(client, table, "Big hands"))
    assert (table.size, table.rules.hand_size) == (4, 8)

    query = start_from(client, table, "Street", seats=3, level="master")
    assert Table.objects.get(pk=table.pk).size == 4
    change(client, table, query)
    assert (table.size, table.house_level, table.preset.slug) == (3, "master", "street")
    too_many = start_from(client, table, "Big hands", seats=6)
    assert "8 cards each for 6 players" in refusal(change(client, table, too_many))


@pytest.mark.parametrize(("number", "why"), [("10", "There is no star 10"), ("", "No card")])
def test_a_star_cannot_suspend_two_where_there_is_no_such_star(client, host, number, why):
    table = waiting_table(host, rules="street")
    assert f"A star suspends two: {why}" in refusal(change(client, table, suspension=number))
    assert change(client, table, suspension="7").status_code == 302
    assert change(client, table, suspension=number, star_suspends_two=None).status_code == 302


def test_a_rule_set_is_its_owners_alone(client, host):
    theirs = SavedRules.objects.create(owner=make_user(), name="Theirs", settings={"hand_size": 3})
    table = waiting_table(host)
    change(client, table, f"?saved={theirs.pk}")
    client.post(page_of(table, f"forget/{theirs.pk}/"))
    assert table.house_rules == {}
    assert SavedRules.objects.get() == theirs


def test_saving_is_for_members_and_has_a_limit(client, host):
    table = waiting_table(host)
    SavedRules.objects.bulk_create(
        SavedRules(owner=host, name=f"Set {n}", settings={}) for n in range(SavedRules.MOST_EACH)
    )
    assert "You can keep 20" in refusal(change(client, table, save_as="One more"))
    assert change(client, table, save_as="Set 3").status_code == 302
    guest = make_user(is_guest=True)
    client.force_login(guest)
    table = waiting_table(guest)
    assert "Sign up to save" in words(client.get(page_of(table)))
    assert change(client, table, save_as="Mine").status_code == 302
    assert not guest.saved_rules.exists()
