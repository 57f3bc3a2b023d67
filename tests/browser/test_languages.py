"""Switching language in a browser, and playing in the made-up one with and without data."""

from playwright.sync_api import expect

from tests.languages.conftest import _made_up_folder, made_up_language, made_up_server  # noqa: F401
from tests.languages.made_up import CODE, translated
from tests.support import offline
from tests.support.browser import assert_accessible
from tests.support.services import wait_until

KEPT_LANGUAGE = """async () => {
  const page = await caches.match("/offline/", { ignoreVary: true });
  return page?.headers.get("Content-Language");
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
