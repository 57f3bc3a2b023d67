import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, launch

WIFI_NAME = "laptop.test"


@pytest.fixture
def on_the_wifi(playwright):
    """A browser that knows loopback by another name, and so treats it as any plain HTTP site."""
    with launch(playwright, f"--host-resolver-rules=MAP {WIFI_NAME} 127.0.0.1") as browser:
        yield browser


def test_two_phones_on_one_wifi_share_a_link_and_play(server, on_the_wifi):
    complaints = []
    host, friend = (on_the_wifi.new_page(viewport={"width": 360, "height": 640}) for _ in "12")
    for page in (host, friend):
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    host.goto(f"http://{WIFI_NAME}:{server.port}/")
    assert host.evaluate("isSecureContext") is False
    host.get_by_role("button", name="Play with friends").click()
    host.wait_for_selector("#table[data-live] #layout")

    share = host.locator("#layout .share")
    assert "only on this machine" not in share.inner_text()
    share.get_by_role("button", name="Copy link").click()
    expect(share.locator("[data-copy]")).to_have_text("Copied")
    share.get_by_text("Show the QR code").click()
    share.locator("img").scroll_into_view_if_needed()
    expect(share.locator("img")).not_to_have_js_property("naturalWidth", 0)
    assert_accessible(host)

    friend.set_content("<input>")
    friend.press("input", "ControlOrMeta+v")
    assert friend.input_value("input") == host.url
    friend.goto(host.url)
    friend.get_by_role("button", name="Take a seat").click()
    friend.wait_for_selector("#table[data-live] #actions .note")
    host.get_by_role("button", name="Start the game").click()
    for page in (host, friend):
        page.wait_for_selector("#table[data-live] #hand [data-card]")
    assert not complaints
