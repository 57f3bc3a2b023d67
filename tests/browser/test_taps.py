"""A button that changes under a finger takes no tap until there has been time to see it."""

import pytest
from playwright.sync_api import expect

from lounge.tables import actions
from tests.browser import scenes
from tests.support.browser import WATCH_SOCKET, sign_in, wait_for_answers
from tests.support.offline import CHOOSER, deal, download, wait_for_turn
from tests.support.tables import make_user, state_of, waiting_table
from whot.moves import PASS

# The page's time stands still, so every tap comes at once until a test moves it on.
STILL = "window.time = 1; performance.now = () => time;"


@pytest.fixture
def phone(serve, new_page):
    server, page = serve(WHOT_HOUSE_PACE=0), new_page(has_touch=True, reduced_motion="reduce")
    page.add_init_script(WATCH_SOCKET + STILL)
    sign_in(page, server, ada := make_user())
    return page, server, ada


def sit_where(phone, wanted, **options):
    page, server, ada = phone
    table = scenes.table_where(wanted, ada, seats=2, **options)
    scenes.visit(page, server, table)
    return page, table


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def own_moves(page, table):
    wait_for_answers(page)
    return state_of(table).people[0].own_moves


def may_keep_a_drawn_card(game):
    return scenes.my_turn(game) and PASS in game.play(0, "market").legal_moves(0)


def has_a_quiet_turn(game):
    if not scenes.my_turn(game) or game.view(0).pick:
        return False
    return not game.play(0, "market").view(1).legal_moves[0].card


@pytest.mark.parametrize("spot", ["#market", ".market .card"])
@pytest.mark.parametrize(
    ("rules", "wanted", "then"),
    [("relaxed", may_keep_a_drawn_card, "Keep it"), ("naija-classic", has_a_quiet_turn, "Market")],
)
def test_two_taps_on_the_market_make_one_move(phone, rules, wanted, then, spot):
    page, table = sit_where(phone, wanted, rules=rules)
    made, step, aim = own_moves(page, table), page.input_value("#step"), centre(page, spot)
    page.touchscreen.tap(*aim)
    expect(page.locator("#step")).not_to_have_value(step)
    expect(page.locator("#market:enabled")).to_have_text(then)
    page.touchscreen.tap(*aim)
    assert own_moves(page, table) == made + 1
    expect(page.locator("#notice")).to_be_empty()

    page.evaluate("time += 600")
    expect(page.locator("[data-unsettled]")).to_have_count(0)
    page.touchscreen.tap(*aim)
    expect(page.locator("#hand")).to_have_attribute("data-made", str(made + 2))


def test_two_taps_on_the_market_make_one_move_without_data(phone):
    page, server, _ = phone
    page.goto(server.url + CHOOSER)
    download(page)
    deal(page, seats="2", rules="relaxed")
    wait_for_turn(page)
    page.evaluate("time += 600")
    page.tap("#market")
    expect(page.locator("#hand")).to_have_attribute("data-made", "1")
    expect(page.locator("#market")).to_be_enabled()
    page.touchscreen.tap(*centre(page, "#market"))
    # The worker answers in order, so by then it has had any move that the tap made.
    page.evaluate("document.querySelector('#table').connection.read('/moves/')")
    expect(page.locator("#hand")).to_have_attribute("data-made", "1")


def test_two_taps_on_a_whot_choose_no_shape(phone):
    page, table = sit_where(
        phone,
        lambda game: "whot" in map(str, scenes.playable(game)) and len(game.round.hands[0]) > 2,
    )
    made, (x, y) = own_moves(page, table), centre(page, "#hand [data-card=whot]")
    # Wherever the Whot lies, a shape opens over it.
    page.locator("#picker button[name=move]").first.evaluate(
        "(shape) => shape.style.cssText = 'position: fixed; inset: 0; width: auto; height: auto'"
    )
    page.touchscreen.tap(x, y)
    expect(page.locator("#picker")).to_be_visible()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).name", [x, y]) == "move"
    page.touchscreen.tap(x, y)
    assert own_moves(page, table) == made


def test_a_listed_table_that_slides_under_a_finger_is_not_sat_at(phone):
    page, server, _ = phone
    first, second = (waiting_table(make_user(), public=True) for _ in range(2))
    page.goto(server.url)
    page.wait_for_selector("[data-live]")
    page.locator(f"#sit-{first.code}").evaluate("sit => sit.scrollIntoView({ block: 'center' })")
    aim = centre(page, f"#sit-{first.code}")
    actions.leave(first.host)
    expect(page.locator(f"#sit-{first.code}")).to_have_count(0)
    page.touchscreen.tap(*aim)
    expect(page.locator("#notice")).to_have_text("That has just changed. Tap again")
    assert second.seats.count() == 1

    page.evaluate("time += 600")
    page.tap(f"#sit-{second.code}")
    page.wait_for_url(f"**/t/{second.code}/")
