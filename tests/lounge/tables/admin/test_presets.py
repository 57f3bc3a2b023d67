import pytest

from lounge.tables.models import RulePreset, Table
from tests.support.rules import filled_in, soup, submit, words
from tests.support.tables import dealt_table, make_user, waiting_table
from whot import PRESETS, Rules
from whot.rules import SETTINGS

LIST, FORM = "/admin/tables/rulepreset/", "#rulepreset_form"


def preset(slug):
    return RulePreset.objects.get(slug=slug)


def edit(staff, slug, **typed):
    return submit(staff, f"{LIST}{preset(slug).pk}/change/", FORM, **typed)


def act(staff, action, *slugs):
    chosen = [preset(slug).pk for slug in slugs]
    return words(staff.post(LIST, {"action": action, "_selected_action": chosen}, follow=True))


def default():
    return RulePreset.objects.get(is_default=True).slug


def test_a_new_preset_is_made_from_real_fields(staff):
    form = soup(staff.get(f"{LIST}add/")).select_one(FORM)
    assert {box["name"] for box in form.select("[name]")} >= set(SETTINGS)
    assert not form.select("textarea")
    submit(staff, f"{LIST}add/", FORM, name="Quick", slug="quick", hand_size=3, hold_on="")
    assert preset("quick").rules == Rules(hand_size=3, hold_on=None)


@pytest.mark.parametrize("slug", ["naija-classic", "street", "original-1935"])
def test_a_copy_has_the_same_rules_and_is_not_the_default(staff, slug):
    link = soup(staff.get(LIST)).select_one(f"a[href$='copy={slug}']")["href"]
    submit(staff, link, FORM, name="Copy", slug="copy")
    assert preset("copy").rules == PRESETS[slug]
    assert default() == "naija-classic"


def test_the_engines_refusal_lands_on_its_field(staff):
    response = edit(staff, "knockout", hand_size=12)
    assert "12 cards each for 4 players" in words(response, ".field-hand_size .errorlist")
    assert filled_in(response, FORM)["hand_size"] == ["12"]
    assert preset("knockout").rules == PRESETS["knockout"]


def test_there_is_always_one_default_and_it_is_on_offer(staff):
    edit(staff, "street", default="on")
    assert default() == "street"
    edit(staff, "street", default=None)
    assert "cannot be retired" in words(edit(staff, "street", retired="on"))
    assert "cannot be retired" in words(edit(staff, "relaxed", default="on", retired="on"))
    assert "Street is the default" in act(staff, "retire", "street", "relaxed")
    assert "Choose one" in act(staff, "make_default", "relaxed")
    assert "Choose one" in act(staff, "make_default", "knockout", "lagos-hotel")
    assert default() == "street"
    assert list(RulePreset.objects.filter(retired=True)) == [preset("relaxed")]
    act(staff, "make_default", "knockout")
    assert default() == "knockout"
    submit(staff, f"{LIST}add/", FORM, name="New", slug="new", default="on")
    assert default() == "new"


def test_an_edit_reaches_a_waiting_table_and_not_a_dealt_game(staff):
    waiting = waiting_table(make_user(), house_rules={"defence": "none"})
    dealt = dealt_table(make_user())
    edit(staff, "naija-classic", hand_size=4)
    now = Table.objects.get(pk=waiting.pk)
    assert now.rules == Rules(hand_size=4, defence="none")
    assert now.version > waiting.version
    assert Table.objects.get(pk=dealt.pk).game.rules == Rules()


def test_an_edit_must_still_seat_the_standing_tables(staff):
    response = edit(staff, "street", max_players=3)
    assert "“Danfo Park” has 4 seats" in words(response, ".field-max_players")
    assert preset("street").rules == PRESETS["street"]


@pytest.mark.parametrize(("hand_size", "dealt"), [(4, 4), (12, 6)])
def test_an_edit_costs_nobody_their_seat(staff, hand_size, dealt):
    table = waiting_table(*(make_user() for _ in range(5)), rules="knockout")
    edit(staff, "knockout", max_players=3, hand_size=hand_size)
    table = Table.objects.get(pk=table.pk)
    table.rules.check_players(5)
    assert (table.size, table.rules.hand_size) == (5, dealt)


@pytest.mark.parametrize("name", ["Street", " STREET", "ReIaxed"])
def test_no_two_presets_share_a_name(staff, name):
    for response in (
        submit(staff, f"{LIST}add/", FORM, name=name, slug="second"),
        edit(staff, "knockout", name=name),
    ):
        assert "Another preset has that name" in words(response, ".field-name .errorlist")


def test_presets_that_already_share_a_name_can_be_edited(staff):
    RulePreset.objects.filter(slug="knockout").update(name="Street")
    edit(staff, "street", hand_size=4)
    assert preset("street").rules.hand_size == 4


def test_a_preset_needs_a_star_that_can_suspend_two(staff):
    response = edit(staff, "street", suspension=11)
    assert "There is no star 11" in words(response, ".field-star_suspends_two .errorlist")
