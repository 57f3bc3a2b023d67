import json
from pathlib import PurePosixPath

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, launch
from tests.support.proxy import Proxy
from tests.support.services import wait_until

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys())
      kept[new URL(request.url).pathname] = await (await cache.match(request)).text();
  }
  return kept;
}"""


@pytest.fixture
def chromium(playwright):
    with launch(playwright, whole=True) as browser:
        yield browser


def test_the_site_installs_and_has_an_offline_page_but_keeps_no_hand(server, new_page):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    with Proxy(server.port) as proxy:
        page.goto(proxy.url)
        wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        browser = page.context.new_cdp_session(page)
        faults = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        manifest = browser.send("Page.getAppManifest")
        assert not manifest["errors"]

        page.get_by_role("button", name="Play now").click()
        page.wait_for_selector("#table[data-live] #layout")
        table = page.url
        assert "no-store" in page.reload().headers["cache-control"]
        kept = page.evaluate(KEPT)
        assert [path for path in kept if not path.startswith("/static/")] == ["/offline/"]
        assert "/t/" not in kept["/offline/"]

        proxy.cut()
        browser.send("Network.clearBrowserCache")
        page.goto(table)
        expect(page.get_by_role("heading")).to_have_text("No connection")
        expect(page.locator(".go")).to_have_css("background-color", "rgb(255, 200, 30)")
        assert page.locator("#hand").count() == 0
        assert_accessible(page)
        proxy.restore()
        page.wait_for_selector("#hand [data-card]")
        assert page.url == table

    assert all(url.startswith((proxy.url, "data:")) for url in asked)
    files = {url.removeprefix(proxy.url) for url in asked if "/static/" in url}
    for path in files | {icon["src"] for icon in json.loads(manifest["data"])["icons"]}:
        response = httpx.get(server.url + path, headers={"Accept-Encoding": "br"})
        assert "immutable" in response.headers["cache-control"], path
        if PurePosixPath(path).suffix in (".css", ".js"):
            assert response.headers["content-encoding"] == "br", path
