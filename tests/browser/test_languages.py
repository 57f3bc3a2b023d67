"""Switching language in a browser, and playing in the made-up one with and without data."""

import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from lounge.nights.models import Night
from tests.browser import scenes
from tests.languages.conftest import _made_up_folder, made_up_language, made_up_server  # noqa: F401
from tests.languages.made_up import CODE, translated
from tests.support import offline
from tests.support.browser import assert_accessible, sign_in
from tests.support.nights import make_night
from tests.support.services import wait_until

KEPT_LANGUAGE = """async () => {
  const page = await caches.match("/offline/", { ignoreVary: true });
  return page?.headers.get("Content-Language");
}"""
# Words that leave their box or the screen, or are broken across two lines.
CUT_WORDS = r"""() => {
  const cut = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  if (document.documentElement.scrollWidth > innerWidth) cut.push("the page scrolls sideways");
  while (texts.nextNode()) {
    const text = texts.currentNode, word = document.createRange();
    const box = text.parentElement.closest("h1, h2, p, .button, .tool, .account, .place");
    if (!box?.checkVisibility()) continue;
    // A person's own name in the header is meant to end in an ellipsis.
    if (text.parentElement.closest(".unseen, .card, .account span")) continue;
    const { left, right } = box.getBoundingClientRect();
    for (const found of text.data.matchAll(/\p{L}{3,}/gu)) {
      word.setStart(text, found.index);
      word.setEnd(text, found.index + found[0].length);
      const [first, second] = word.getClientRects();
      if (second || first?.left < left - 1 || first?.right > right + 1) cut.push(found[0]);
    }
  }
  return cut;
}"""


def test_a_switch_reaches_the_table_its_scripts_and_the_offline_game(made_up_server, new_page):  # noqa: F811
    page = new_page(viewport={"width": 320, "height": 568})
    page.goto(made_up_server.url)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    expect(page.locator(".languages")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Žž").click()
    expect(page.locator("html")).to_have_attribute("lang", CODE)
    wait_until(lambda: page.evaluate(KEPT_LANGUAGE) == CODE, "the offline page")

    page.locator("#new-table .go").first.click()
    page.wait_for_selector("#table[data-live] #prompt.mine")
    assert translated("Your turn") in page.title()

    page.goto(f"{made_up_server.url}/offline/play/")
    offline.download(page)
    page.context.set_offline(True)
    offline.deal(page, rules="lagos-hotel", seats="2")
    offline.wait_for_turn(page)
    expect(page.locator("#market-size")).to_contain_text(translated("Market"))
    page.locator(".hint").click()
    expect(page.locator("#advice")).to_contain_text(translated("The master would"))


def test_the_language_menu_needs_no_script_and_leads_back(server, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/rules/")
    page.locator("footer").get_by_text("Language").click()
    page.get_by_role("button", name="Français").click()
    expect(page).to_have_url(f"{server.url}/rules/")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page = new_page(viewport={"width": 320, "height": 568}, locale="pcm")
    page.goto(f"{server.url}/accounts/language/")
    assert_accessible(page)


def test_french_fits_the_narrowest_phone(serve, new_page):
    server = serve(WHOT_HOUSE_PACE=scenes.FROZEN)
    page = new_page(viewport={"width": 320, "height": 568}, locale="fr", reduced_motion="reduce")
    page.goto(server.url)
    assert page.evaluate(CUT_WORDS) == []
    assert len({link.bounding_box()["y"] for link in page.locator(".masthead nav a").all()}) == 1
    for scene in (scenes.two_cards_left, scenes.game_won):
        table, viewer = scene()
        sign_in(page, server, viewer)
        scenes.visit(page, server, table)
        assert page.evaluate(CUT_WORDS) == [], scene.__name__
    own = [reverse(f"accounts:{name}") for name in ("face", "devices")]
    profile = reverse("profiles:profile", args=[viewer.pk])
    for path in ("/rules/", "/ladder/", "/daily/", profile, *own):
        assert page.goto(server.url + path).ok
        assert page.evaluate(CUT_WORDS) == [], path

    page.locator("h1").evaluate("(heading) => (heading.style.width = '2em')")
    assert "appareils" in page.evaluate(CUT_WORDS)


def test_a_nights_start_and_its_countdown_are_in_the_readers_language(server, new_page):
    night, page = make_night(starts=timezone.now() + timedelta(days=2)), new_page(locale="fr")
    page.goto(server.url + night.get_absolute_url())
    start = page.locator("[data-later][aria-live]")
    expect(start).to_have_text(re.compile(r"^Début le (lun|mar|mer|jeu|ven|sam|dim)\. \d"))
    Night.objects.update(due_at=timezone.now() + timedelta(minutes=30))
    page.reload()
    expect(start).to_have_text(re.compile(r"^Début dans \d\d:\d\d$"))
    page.clock.set_fixed_time(timezone.now() + timedelta(hours=1))
    expect(start).to_have_text("Ça commence")
