import pytest

from lounge.tables.models import RulePreset
from tests.support.rules import soup, words
from whot import PRESETS

pytestmark = pytest.mark.usefixtures("db")


def cards(response, selector):
    return [card["data-card"] for card in soup(response).select(f"{selector} [data-card]")]


@pytest.mark.parametrize("slug", PRESETS)
def test_each_preset_shows_its_own_pack(client, slug):
    page = client.get(f"/rules/{slug}/")
    assert cards(page, ".pack") == list(map(str, PRESETS[slug].pack(2)))
    assert f"dealt {PRESETS[slug].hand_size} cards" in words(page)
    assert soup(page).select_one("a[href='/fair/']")


def test_the_page_follows_the_default_preset_and_its_settings(client):
    assert "Play a 5 and the next player picks three" in words(client.get("/rules/"))
    RulePreset.objects.filter(is_default=True).update(settings={"pick_three": 7, "hold_on": None})
    page = client.get("/rules/")
    assert "Play a 7 and the next player picks three" in words(page)
    assert "circle-7" in cards(page, ".special")
    assert "Hold on" not in words(page)


def test_tips_and_words_leave_out_what_a_preset_does_not_have(client):
    assert "Defend" in words(client.get("/rules/"), ".words")
    assert "Defend" not in words(client.get("/rules/original-1935/"), ".words")
    assert "Call first" not in words(client.get("/rules/lagos-hotel/"))


@pytest.mark.parametrize(
    ("settings", "saviours", "verdict"),
    [
        ({}, ["triangle-2"], "must pick 4"),
        ({"defence": "pass"}, ["triangle-2"], "must pick 2"),
        ({"defence": "none"}, [], "There is no defence"),
        ({"whot_blocks_pick": True}, ["triangle-2", "whot"], "It cancels the pick"),
    ],
)
def test_the_hands_to_try_are_judged_by_the_rules(client, settings, saviours, verdict):
    RulePreset.objects.filter(is_default=True).update(settings=settings)
    page = client.get("/rules/")
    assert cards(page, ".puzzle:last-child .yes") == saviours
    assert verdict in words(page, ".puzzle:last-child")


def test_a_retired_preset_keeps_its_page_but_is_not_offered(client):
    RulePreset.objects.filter(slug="street").update(retired=True)
    assert "Street" not in words(client.get("/rules/"))
    page = client.get("/rules/street/")
    assert "5 cards each" in words(page, "#differences")
    assert not soup(page).select("form[action='/play/']")
    assert client.get("/rules/poker/").status_code == 404
