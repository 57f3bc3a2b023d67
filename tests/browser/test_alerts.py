"""Alerts in a real Chromium. It cannot reach a push service, so the test carries the message."""

import json
import os
import subprocess
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from lounge.alerts import push
from lounge.alerts.models import Subscription, TurnedOff
from lounge.hall import challenges
from lounge.nights import organising
from tests.support.browser import assert_accessible, launch, sign_in
from tests.support.nights import make_night
from tests.support.push import PushService, zone_where_it_is
from tests.support.services import Nginx, program, wait_until
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Visitor

SUBSCRIBE = """{
  const given = { toJSON: () => (%s), unsubscribe() {} };
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key_given = applicationServerKey;
    return given;
  };
  PushManager.prototype.getSubscription = async () => (localStorage.key_given ? given : null);
  const ask = Notification.requestPermission;
  Notification.requestPermission = () => ((window.asked = true), ask.call(Notification));
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body }) => ({ title, body }))"""
WIDTH, HEIGHT = 1280, 800


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    with ExitStack() as stack:
        (tmp_path / "push").mkdir()
        service = stack.enter_context(PushService(tmp_path / "push"))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(service.certificate))
        nginx = Nginx(tmp_path)
        nginx.start([serve(WHOT_PUSH_SERVICES=service.host).port])
        stack.callback(nginx.kill)
        nginx.service = service
        yield nginx


@pytest.fixture
def screen():
    """The environment for a program with a window, since only a real tap may open a page."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        xvfb.terminate()


def post(site, user, path):
    visitor = Visitor(site, user)
    visitor.http.headers["Origin"] = site.url
    assert visitor.post(path).is_success


def test_a_tap_turns_alerts_on_and_a_tap_on_one_opens_its_page(site, screen, playwright, tmp_path):
    ada, bisi = make_user("Ada"), make_user("Bisi")
    starts = (timezone.now() + timedelta(hours=3)).isoformat()
    night = make_night(ada, organiser=bisi, starts=starts)
    address, keys = site.url + night.get_absolute_url(), site.service.subscribe(push.public_key())
    options = {"headless": False, "env": screen, "timezone_id": zone_where_it_is(12)}
    arguments = "--ignore-certificate-errors", "--disable-features=SystemNotifications"
    with launch(
        playwright, *arguments, whole=True, profile=tmp_path / "profile", **options
    ) as browser:
        browser.grant_permissions(["notifications"])
        browser.add_init_script(
            SUBSCRIBE % json.dumps({"endpoint": keys["endpoint"], "keys": keys})
        )
        page = browser.new_page()
        sign_in(page, site, ada)
        page.goto(address)
        offer = page.get_by_role("button", name="Tell me when it starts")
        expect(offer).to_be_visible()
        assert not page.evaluate("window.asked")
        offer.click()
        page.get_by_role("link", name="Choose your alerts").click()
        assert page.evaluate("localStorage.key_given") == push.public_key()
        page.get_by_label("A friend has played your deal").uncheck()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Alerts are on in this browser.")).to_be_visible()
        assert TurnedOff.objects.get().switch == "deal"
        assert_accessible(page)

        page.goto(site.url)
        expect(page.locator("[data-live]")).to_be_visible()
        with page.expect_response("**/notices/seen/"):
            post(site, bisi, f"/players/{ada.pk}/challenge/")
        challenges.take_back(bisi, ada)

        page.goto(f"{site.url}/about/")
        organising.cancel(night, bisi)
        [sent] = wait_until(lambda: site.service.pushes)
        tools = browser.new_cdp_session(page)
        tools.send("ServiceWorker.enable")
        delivery = {"origin": site.url, "registrationId": "0", "data": json.dumps(sent.message)}
        for _ in range(2):
            tools.send("ServiceWorker.deliverPushMessage", delivery)
        [shown] = wait_until(lambda: page.evaluate(SHOWN))
        assert shown["title"] == "Whot Lounge"
        assert shown["body"].startswith("Bisi cancelled Friday Whot")

        def tap():
            corner = ["mousemove", str(WIDTH - 200), str(HEIGHT - 60), "click", "1"]
            subprocess.run([program("xdotool", "xdotool"), *corner], env=screen, check=True)
            page.wait_for_timeout(300)
            return [one for one in browser.pages if one.url == address]

        [opened] = wait_until(tap, "the night's page")
        assert page.evaluate(SHOWN) == []

        opened.wait_for_load_state()
        loads = []
        opened.on("load", lambda loaded: loads.append(loaded))

        def deliver():
            # Repeated, since a delivery this soon after a tap is not always shown.
            tools.send("ServiceWorker.deliverPushMessage", delivery)
            page.wait_for_timeout(500)
            return page.evaluate(SHOWN)

        wait_until(deliver)
        wait_until(lambda: tap() and loads, "the open page to be loaded again")
        assert [one for one in browser.pages if one.url == address] == [opened]

        page.goto(f"{site.url}/alerts/")
        page.get_by_role("button", name="Stop alerts in this browser").click()
        expect(page.get_by_role("button", name="Turn on alerts in this browser")).to_be_visible()
        assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("delete window.PushManager", "Continue on another phone or browser"),
        ("Notification.requestPermission = async () => 'denied'", "This browser blocks our alerts"),
    ],
)
def test_a_browser_that_refuses_is_explained_at_a_waiting_table(site, new_page, script, said):
    host, page = make_user(), new_page(ignore_https_errors=True)
    table = waiting_table(host, seats=3)
    page.add_init_script(script)
    sign_in(page, site, host)
    page.goto(site.url + table.get_absolute_url())
    post(site, make_user("Bisi"), f"{table.get_absolute_url()}sit/")
    expect(page.locator("#layout")).to_contain_text("Bisi")
    page.get_by_role("button", name="Tell me when the table fills").click()
    expect(page.locator("#layout").get_by_text(said)).to_be_visible()
    assert_accessible(page)
