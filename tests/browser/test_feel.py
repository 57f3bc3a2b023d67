"""What the table does under a thumb, and what it shows and plays when somebody else moves."""

from typing import NamedTuple

import pytest
from playwright.sync_api import Page, expect

from lounge.tables.models import Table
from tests.browser import scenes
from tests.support.browser import WATCH_SOCKET, sign_in, wait_for_answers
from tests.support.tables import make_user, state_of
from tests.support.visitors import Visitor
from whot.moves import LAST_CARD

# Banners and flights come and go too fast to look for on a slow machine, so they are noted down.
WITNESS = """
  window.seen = [];
  const note = (owner, method, what) => {
    const real = owner[method];
    owner[method] = function (...given) {
      seen.push(what(this, ...given));
      return real.apply(this, given);
    };
  };
  note(Element.prototype, 'animate', (one) => `moved ${one.parentNode.id} ${one.className}`);
  note(AudioScheduledSourceNode.prototype, 'stop', () => 'sound');
  note(navigator, 'vibrate', () => 'buzz');
  speechSynthesis.speak = ({ text }) => seen.push(`said ${text}`);
  new MutationObserver(() => {
    const banner = document.querySelector('.banner');
    if (banner) seen.push(`banner ${banner.textContent}`);
  }).observe(document, { childList: true, subtree: true });
"""


class Pair(NamedTuple):
    """Ada in a browser, and Bayo across the table."""

    page: Page
    table: Table
    bayo: Visitor

    def bayo_plays(self, move):
        said = self.page.text_content("#latest")
        self.bayo.post(f"/t/{self.table.code}/move/", move=move, step=state_of(self.table).step)
        expect(self.page.locator("#latest")).not_to_have_text(said)

    def bayos_card(self, number):
        return str(card_numbered(state_of(self.table).game, number))

    def switch(self, *labels):
        self.page.click(".bar .menu")
        for label in labels:
            self.page.locator("#menu").get_by_label(label).click()
        self.page.keyboard.press("Escape")

    def seen(self):
        return set(self.page.evaluate("seen.splice(0)"))


def card_numbered(game, number):
    cards = (move.card for move in game.legal_moves(1) if move.card)
    return next((card for card in cards if card.number == number), None)


def bayo_may_play(number):
    return lambda game: len(game.round.hands[1]) > 3 and card_numbered(game, number)


def ada_has_a_choice(game):
    plain = [card for card in scenes.playable(game) if card.number in (3, 4, 7, 10, 11, 12, 13)]
    return len(plain) == len(scenes.playable(game)) == 2 and len(game.round.hands[0]) > 4


@pytest.fixture
def sit(serve, new_page):
    server = serve(WHOT_HOUSE_PACE=0)

    def sit_where(wanted, script="", choose=scenes.plainly, **options):
        ada, bayo, page = make_user(), make_user(), new_page(**options)
        table = scenes.table_where(wanted, ada, bayo, seats=2, choose=choose)
        page.add_init_script(WATCH_SOCKET + WITNESS + script)
        sign_in(page, server, ada)
        scenes.visit(page, server, table)
        scenes.come_to_rest(page)
        return Pair(page, table, Visitor(server, bayo))

    return sit_where


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_special_card_is_seen_heard_and_explained_unless_all_that_is_off(sit):
    pair = sit(bayo_may_play(14))
    page = pair.page
    pair.switch("Speak the calls")
    pair.seen()
    pair.bayo_plays(pair.bayos_card(14))
    seen = pair.seen()
    assert {"banner General market!", "said General market!", "sound"} <= seen
    assert any(line.startswith("moved call-card card") for line in seen)
    expect(page.locator(".gain")).to_contain_text("General market! You got")
    assert "Your turn" not in page.title()

    page.click(".bar .moves")
    expect(page.locator("#moves li").first).to_contain_text("everyone else takes a card")
    pair.bayo_plays("market")
    expect(page.locator("#moves li").first).to_contain_text("went to market")
    assert {"buzz", "moved layout card back flying"} <= pair.seen()
    assert "Your turn" in page.title()

    pair = sit(bayo_may_play(2), reduced_motion="reduce")
    pair.switch("Sound", "Vibrate on my turn")
    pair.page.reload()
    pair.page.wait_for_selector("#table[data-live]", state="attached")
    pair.page.click("#prompt")
    pair.bayo_plays(pair.bayos_card(2))
    assert pair.seen() == {"banner Pick two!"}


def test_a_tap_answers_before_the_server_and_is_undone_if_refused(sit):
    page = sit(ada_has_a_choice).page
    tap = """(button) => {
      button.click();
      return [button.className, document.querySelector('.flying').className];
    }"""
    card = page.locator("#hand [name=move]").first
    name, step = card.get_attribute("data-card"), page.input_value("#step")
    page.locator("#step").evaluate("field => field.value = 0")
    assert card.evaluate(tap) == ["sent", f"card {name.split('-')[0]} flying"]
    expect(page.locator("#notice")).to_contain_text("dropped")
    expect(page.locator(".sent, .flying")).to_have_count(0)

    page.locator("#step").evaluate("(field, step) => field.value = step", step)
    card.click()
    expect(page.locator("#call-card [data-card]")).to_have_attribute("data-card", name)
    expect(page.locator(".sent, .flying")).to_have_count(0)


def test_slips_play_nothing(sit):
    pair = sit(ada_has_a_choice, has_touch=True)
    page, step = pair.page, state_of(pair.table).step
    page.click(".bar .menu")
    page.get_by_label("Sound").press("Enter")
    page.keyboard.press("Escape")
    page.click(".bar h1 button")
    page.evaluate("document.querySelector('#rules-sheet').style.inset = '0 0 50%'")
    page.touchscreen.tap(*centre(page.locator("#market")))
    expect(page.locator("#rules-sheet")).to_be_hidden()

    pair.switch("Tap twice to play")
    first, second = page.locator("#hand [name=move]").all()
    name = second.get_attribute("data-card")
    page.tap(".market .card")
    expect(page.locator("#market.chosen")).to_have_count(1)
    first.tap()
    second.tap()
    expect(page.locator(".chosen")).to_have_attribute("data-card", name)
    wait_for_answers(page)
    assert state_of(pair.table).step == step
    second.tap()
    expect(page.locator("#call-card [data-card]")).to_have_attribute("data-card", name)


def test_a_swap_does_not_eat_a_tap_close_the_picker_or_take_the_focus(sit):
    def bayo_can_call(game):
        whot = "whot" in map(str, scenes.playable(game))
        return whot and len(game.round.hands[0]) > 2 and LAST_CARD in game.legal_moves(1)

    def never_calling(view):
        return next((move for move in view.legal_moves if move.card), "market")

    pair = sit(bayo_can_call, choose=never_calling)
    page = pair.page
    page.locator("#hand [data-card=whot]").first.click()
    page.keyboard.press("End")
    pair.bayo_plays("last-card")
    expect(page.locator("#picker [value='whot:star']")).to_be_focused()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#picker")).to_be_hidden()

    pressed = page.locator("#market").element_handle()
    page.mouse.move(*centre(pressed))
    page.mouse.down()
    # A reconnect sends the whole layout again.
    page.evaluate("""async () => {
      const layout = await (await fetch(location, { headers: { 'HX-Request': 'true' } })).text();
      htmx.swap(document.body, layout, { swapStyle: 'none' });
    }""")
    assert not pressed.evaluate("button => button.isConnected")
    page.mouse.up()
    expect(page.locator("#latest")).to_contain_text("You went to market")


def test_a_hand_that_has_just_shifted_does_not_play_the_wrong_card(sit):
    def a_playable_card_will_move(game):
        if not bayo_may_play(14)(game):
            return False
        after = game.play(1, str(card_numbered(game, 14))).play(1, "market")
        first = after.view(0).hand[0]
        return first not in game.round.hands[0] and first in scenes.playable(after)

    # With this page's time held still, any tap is one that comes straight after the shift.
    pair = sit(a_playable_card_will_move, "performance.now = () => 1;", reduced_motion="reduce")
    page = pair.page
    aim = centre(page.locator("#hand button").first)
    pair.bayo_plays(pair.bayos_card(14))
    pair.bayo_plays("market")
    step = state_of(pair.table).step
    page.mouse.click(aim[0] - 8, aim[1])
    expect(page.locator("#notice")).to_have_text("Your cards moved. Tap again")
    wait_for_answers(page)
    assert state_of(pair.table).step == step


def test_a_newcomer_is_told_once_why_last_card_is_lit(sit):
    page = sit(lambda game: scenes.my_turn(game) and LAST_CARD in game.legal_moves(0)).page
    expect(page.locator("#last-card")).to_be_enabled()
    expect(page.locator(".tip")).to_contain_text("or you can be caught")
    page.get_by_role("button", name="Got it").click()
    expect(page.locator(".tip")).to_have_count(0)
    page.reload()
    expect(page.locator(".tip")).not_to_contain_text("Last card")


def test_the_ring_drains_by_time_left_whatever_the_phone_thinks_the_time_is(sit):
    wrong = """
      Date.now = () => 0;
      const real = performance.now.bind(performance);
      window.skipped = 0;
      performance.now = () => real() + skipped;
    """
    page = sit(scenes.my_turn, wrong).page
    left = "Number(document.querySelector('.seat.me').style.getPropertyValue('--left'))"
    assert 0.3 < page.evaluate(left) <= 1
    # Let time pass in the page alone until the last seconds are counted on the ring.
    hurried = page.wait_for_function(
        f"""() => {{
          skipped += 500;
          return document.querySelector('.me .to-move').dataset.seconds && [{left}];
        }}"""
    )
    assert hurried.json_value()[0] <= 9 / 45


def test_talk_hangs_on_its_speaker_and_can_be_muted(sit):
    page, table, bayo = sit(scenes.my_turn)
    page.click(".bar .talk")
    page.get_by_role("button", name="Abeg!").click()
    expect(page.locator("#talk")).to_contain_text("Abeg!")
    expect(page.locator("#talk-sheet")).to_be_hidden()
    bayo.post(f"/t/{table.code}/say/", phrase="no-wahala")
    expect(page.locator("#talk.bubble")).to_contain_text("No wahala")
    (x, y), face = centre(page.locator("#talk")), centre(page.locator(".others .avatar"))
    assert (x, y) == (pytest.approx(face[0], abs=2), pytest.approx(face[1] + 50, abs=20))

    page.click(".bar .talk")
    page.locator("#talk-sheet").get_by_label("Mute table talk").check()
    bayo.post(f"/t/{table.code}/say/", phrase="oya")
    expect(page.locator("#talk")).to_contain_text("Oya")
    expect(page.locator("#talk")).to_have_css("display", "none")


def test_a_browser_without_popovers_can_play_a_whot_and_is_asked_before_leaving(sit):
    old = "delete HTMLElement.prototype.showPopover; delete HTMLElement.prototype.hidePopover;"
    page, table, _ = sit(
        lambda game: "whot" in map(str, scenes.playable(game)) and len(game.round.hands[0]) > 2, old
    )
    page.locator("#hand [data-card=whot]").first.click()
    expect(page.locator(":popover-open")).to_have_count(0)
    page.get_by_role("button", name="star", exact=True).click()
    expect(page.locator("#demand")).to_have_text("I need a star")
    expect(page.locator("#picker")).to_be_hidden()

    page.click(".bar .menu")
    page.get_by_text("Leave the table").click()
    assert state_of(table).people[0].status == "here"
    page.get_by_role("button", name="Yes, leave this game").click()
    page.wait_for_url(lambda url: "/t/" not in url)
    assert state_of(table).people[0].status == "left"


def test_only_those_who_can_use_them_are_offered_hints_talk_and_leaving(lounge_db, client):
    def offered(table, viewer):
        client.force_login(viewer)
        html = client.get(table.get_absolute_url()).content.decode()
        return [word for word in (">Hint<", ">Talk<", "Yes, leave") if word in html]

    table, ada = scenes.first_turn()
    assert offered(table, ada) == [">Hint<", ">Talk<", "Yes, leave"]
    assert offered(table, make_user()) == []
    assert offered(*scenes.away()) == [">Talk<", "Yes, leave"]
    assert "Yes, leave" not in offered(*scenes.game_won())
