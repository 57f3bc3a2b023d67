"""In the hard scenes, at every size: nothing overflows, nothing is covered, and axe is content."""

from pprint import pformat

import pytest

from tests.browser import scenes
from tests.support.browser import assert_accessible, sign_in

SCENES = [
    (scenes.hand_of_twenty, None),
    (scenes.hand_of_thirty_five, None),
    (scenes.pick_six, None),
    (scenes.two_cards_left, None),
    (scenes.whot_in_hand, "#hand [data-card=whot]"),
    (scenes.knockout_round, None),
    (scenes.game_won, None),
    (scenes.watching, None),
    (scenes.away, None),
    (scenes.waiting, None),
]
SHEETS = [".bar .menu", ".bar .moves", ".bar h1 button", ".bar .talk"]

FAULTS = """() => {
  const faults = [], page = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const named = (one) => one.dataset.card ?? one.textContent.trim().slice(0, 20);
  const box = (one) => one.getBoundingClientRect();
  const inside = ({ left, top, right, bottom }) =>
    left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  const reaches = (one, { x, y, width, height }) =>
    one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  const playing = !!document.querySelector('.playing');

  if (page.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
  if (playing && page.scrollHeight > innerHeight) faults.push('the page scrolls');
  for (const part of all('#result, #next, .sheet, .bar, #actions, #actions .button')) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`too wide: ${named(part)}`);
  }
  for (const part of all('.avatar, .name, .count, .tag, .lines p, #hand:not(.deep) .card')) {
    if (playing && !part.closest('#result') && !inside(box(part))) {
      faults.push(`off the screen: ${named(part)}`);
    }
  }

  const onTable = all('.others :is(.avatar, .name, .tag), .centre .card, #demand');
  for (const one of onTable) for (const other of onTable) {
    const a = box(one), b = box(other), owner = (part) => part.closest('.seat, .centre');
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (owner(one) !== owner(other) && Math.min(across, down) > 3) {
      faults.push(`${named(owner(one))} overlaps ${named(owner(other))}`);
    }
  }

  const top = document.querySelector(':popover-open') ?? document.querySelector('#layout');
  for (const control of all(':is(button, a, summary, input):not([data-unsettled])', top)) {
    if (!playing || control.closest('#result, .sheet, .deep')) {
      control.scrollIntoView({ block: 'center' });
    }
    const place = control.getClientRects()[0];
    if (!inside(place) || !reaches(control, place)) faults.push(`covered: ${named(control)}`);
    if (control.dataset.card) {
      if (Math.min(place.width, place.height) < 24) faults.push(`too small: ${named(control)}`);
      if (!reaches(control, box(control.querySelector('b')))) {
        faults.push(`unreadable: ${named(control)}`);
      }
    }
  }
  return faults;
}"""


def faults_at_every_size(page):
    found = []
    for size, (width, height) in scenes.SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{size}: {fault}" for fault in page.evaluate(FAULTS)]
    page.set_viewport_size({"width": 360, "height": 640})
    return found


def test_the_hard_scenes(serve, new_page):
    server, page = serve(WHOT_HOUSE_PACE=scenes.FROZEN), new_page(reduced_motion="reduce")
    faults = {}
    for scene, tap in SCENES:
        table, viewer = scene()
        sign_in(page, server, viewer)
        scenes.visit(page, server, table)
        if tap:
            page.locator(tap).first.click()
        faults[scene.__name__] = faults_at_every_size(page)
        if not faults[scene.__name__]:
            assert_accessible(page)
    assert not any(faults.values()), pformat(faults)


def test_the_sheets(serve, new_page):
    server, page = serve(WHOT_HOUSE_PACE=scenes.FROZEN), new_page(reduced_motion="reduce")
    table, viewer = scenes.shape_needed()
    sign_in(page, server, viewer)
    scenes.visit(page, server, table)
    for opener in SHEETS:
        page.click(opener)
        page.wait_for_selector(":popover-open :is(li, label)")
        assert faults_at_every_size(page) == [], opener
        assert_accessible(page)
        page.keyboard.press("Escape")

    page.evaluate("document.querySelector('#hand').style.marginTop = '9rem'")
    assert any("covered" in fault for fault in faults_at_every_size(page))


def test_the_accessibility_check_can_fail(new_page):
    page = new_page()
    page.set_content("<html lang=en><title>A button with no name</title><button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_text_at_twice_the_size_hides_nothing(serve, new_page):
    server, page = serve(WHOT_HOUSE_PACE=scenes.FROZEN), new_page(reduced_motion="reduce")
    settings = page.context.new_cdp_session(page)
    settings.send("Page.enable")
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for scene in (scenes.first_turn, scenes.two_cards_left, scenes.game_won, scenes.waiting):
        table, viewer = scene()
        sign_in(page, server, viewer)
        scenes.visit(page, server, table)
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        assert page.evaluate(FAULTS) == [], scene.__name__
        if scene is scenes.first_turn:
            tip, card = (page.locator(one).bounding_box() for one in (".tip", "#call-card"))
            assert tip["y"] >= card["y"] + card["height"]


def test_the_headline_keeps_its_words_whole_on_a_narrow_phone(server, new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    page.goto(server.url)
    assert page.evaluate("document.querySelector('h1 em').getClientRects().length") == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 320
