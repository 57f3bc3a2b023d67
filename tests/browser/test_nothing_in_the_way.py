"""At every size, nothing lies over a control, the call card or the number of a card."""

from pprint import pformat

from playwright.sync_api import expect

from lounge.desk.models import Announcement
from lounge.hall import invitations
from lounge.hall.invitations import Place
from lounge.solo.ladder import climbs
from lounge.solo.ladder.stops import STOPS
from tests.browser import scenes
from tests.browser.test_scenes import FAULTS
from tests.support.browser import sign_in
from tests.support.hall import put_in_the_lounge
from tests.support.notices import say
from tests.support.solo import win
from tests.support.tables import make_user, waiting_table

SIZES = [(320, 568), *scenes.SIZES.values()]
# By their boxes, since a toast or a bubble lets taps through to whatever it hides.
COVERED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }) && one.textContent.trim());
  const named = (one) => one.textContent.trim().replace(/\\s+/g, " ").slice(0, 24);
  const overlap = (one, other) => {
    const a = one.getBoundingClientRect(), b = other.getBoundingClientRect();
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return Math.min(across, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) > 2;
  };
  const pairs = (covers, parts) => all(covers).flatMap((cover) => all(parts)
    .filter((part) => !cover.contains(part) && overlap(cover, part))
    .map((part) => `${named(cover)} covers ${named(part)}`));
  const controls = ":is(#layout, .masthead, .page) :is(button, summary, a:not(.name))";
  const strips = all("#hand i").filter((strip) => {
    const number = strip.parentNode.querySelector("b");
    return strip.offsetTop < number.offsetTop + parseFloat(getComputedStyle(number).fontSize);
  });
  return [
    ...pairs(".unread, .notices p, .invitation, .tip, #advice", `${controls}, #call-card`),
    ...strips.map((strip) => `${named(strip)} covers its number`),
  ];
}"""
# Each seat speaks in turn, by the event that a frame from the server raises.
SPEAK = """([seat, words]) => {
  const talk = Object.assign(document.createElement("p"), { id: "talk" });
  talk.dataset.by = seat;
  const name = document.querySelector(`[data-seat="${seat}"] .name`)?.textContent.trim();
  talk.append(Object.assign(document.createElement("b"), { textContent: name ?? "You" }), words);
  document.getElementById("talk").replaceWith(talk);
  for (const when of ["table:before-frame", "table:frame"]) {
    document.getElementById("table").dispatchEvent(new CustomEvent(when, { detail: ["talk"] }));
  }
}"""
REMARK = " You think say na only you sabi play this game?"


def sweep(page, *checks):
    found = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("document.querySelector('main').scrollTo(0, 0)")
        found += [f"{width}×{height}: {one}" for check in checks for one in check(page)]
    return found


def covered(page):
    return page.evaluate(COVERED)


def covered_by_talk(page):
    for seat in page.locator("#layout [data-seat]").evaluate_all(
        "all => all.map((one) => one.dataset.seat)"
    ):
        page.evaluate(SPEAK, [seat, REMARK])
        yield from covered(page)


def out_of_reach(page):
    return [one for one in page.evaluate(FAULTS) if "overlaps" not in one]


def test_at_a_table(serve, new_page):
    server, page = serve(WHOT_HOUSE_PACE=scenes.FROZEN), new_page(reduced_motion="reduce")
    Announcement.objects.create(text=("We restart at ten. " * 9)[:160])
    faults = {}
    for scene in (
        scenes.first_turn,
        scenes.whot_in_hand,
        scenes.pick_six,
        scenes.hand_of_twenty,
        scenes.game_won,
        scenes.waiting,
    ):
        table, viewer = scene()
        say(viewer, "Staff have looked at your report, and acted on it.")
        sign_in(page, server, viewer)
        scenes.visit(page, server, table)
        expect(page.locator(".unread .note")).to_have_count(2)
        faults[scene.__name__] = sweep(page, covered_by_talk, out_of_reach)
    assert not any(faults.values()), pformat(faults, width=160)

    page.evaluate("document.querySelector('.unread').style.position = 'fixed'")
    assert any("covers Menu" in one for one in sweep(page, covered))


def test_in_the_lounge(server, new_page):
    page, me = new_page(reduced_motion="reduce"), make_user()
    sign_in(page, server, me)
    page.goto(server.url)
    play = page.get_by_role("button", name="Play now")
    before = play.bounding_box()
    put_in_the_lounge(me)
    for name in scenes.LONG_NAMES[1:3]:
        invitations.send(host := make_user(name), me, Place.at(waiting_table(host)))
    expect(page.locator(".invitation")).to_be_visible()
    assert play.bounding_box() == before
    assert sweep(page, covered) == []


def test_a_quiet_lounge_is_short_and_its_buttons_keep_to_their_lines(server, new_page):
    def tops(selector):
        return {round(one.bounding_box()["y"]) for one in page.locator(selector).all()}

    page = new_page(reduced_motion="reduce")
    page.goto(server.url)
    assert page.locator(".floor").bounding_box()["height"] < 640 * 0.6
    assert page.evaluate("document.documentElement.scrollHeight") < 640 * 2
    page.set_viewport_size({"width": 320, "height": 568})
    assert len(tops(".best button")) == 1

    win(table := climbs.begin(ada := make_user(), STOPS[0]))
    sign_in(page, server, ada)
    scenes.visit(page, server, table)
    assert len(tops("#next .button:not(.go)")) == 1
