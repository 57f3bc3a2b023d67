"""Each way into an account, in a real browser."""

import json
from datetime import timedelta
from urllib.parse import parse_qs

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts import links, recovery, suspensions
from accounts.models import Link, Passkey, User
from tests.support.browser import assert_accessible, sign_in
from tests.support.members import PASSWORD, make_member
from tests.support.nights import make_night
from tests.support.tables import dealt_table, make_user
from tests.support.ways_in import NEW_PASSWORD

NARROW = {"width": 320, "height": 640}
AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def tap(page, words):
    page.locator("a, button").filter(has_text=words).first.click()


def make_link(page, server):
    page.goto(f"{server.url}/accounts/")
    tap(page, "Continue on another phone or browser")
    tap(page, "Make my link")
    return page.locator("a[data-move-link]").get_attribute("href")


def hand(page):
    expect(page.locator("#table[data-live]")).to_be_attached()
    return page.locator("#hand [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")


def test_a_guest_moves_mid_game_and_signs_the_old_browser_out(server, new_page):
    ada = make_user(is_guest=True, nickname="W" * 30)
    table = server.url + dealt_table(ada, make_user()).get_absolute_url()
    old, new, late = (new_page(viewport=NARROW) for _ in range(3))
    sign_in(old, server, ada)
    link = make_link(old, server)
    check(old)
    old.goto(table)
    cards, referrers = hand(old), []

    new.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    new.goto(link)
    check(new)
    new.get_by_role("button", name="Yes, this is me").dblclick()
    tap(new, "Back to your table")
    assert hand(new) == cards
    expect(old.locator("#unread")).to_contain_text("A new device signed in")
    expect(new.locator("#unread")).to_be_empty()

    new.goto(f"{server.url}/accounts/devices/")
    check(new)
    new.get_by_role("button", name="Sign out", exact=True).click()
    expect(old.locator("#hand [data-card]")).to_have_count(0)

    expired = make_link(new, server)
    Link.objects.update(expires_at=timezone.now())
    for dead in link, expired, link[:-5]:
        late.goto(dead)
        expect(late.get_by_role("heading", name="no longer works")).to_be_visible()
    check(late)
    token = link.split("/")[-2]
    assert token not in f"{referrers} {server.log}"


def test_a_clash_of_names_leads_back_to_the_same_place_with_no_scripts(server, new_page):
    night = make_night(ada := make_user(is_guest=True, nickname="Ada"))
    old, new = new_page(), new_page(java_script_enabled=False)
    sign_in(old, server, ada)
    new.goto(server.url + night.get_absolute_url())
    new.get_by_label("Your name").fill("ada")
    tap(new, "Join the night")
    expect(new.get_by_text("Is that you?")).to_be_visible()
    tap(new, "Continue from your other phone or browser")
    make_link(old, server)
    for typed in "ACD EFG HJK", old.locator("[data-move-code]").inner_text().lower():
        new.get_by_label("Code").fill(typed)
        new.get_by_role("button", name="Continue").click()
    tap(new, "Yes, this is me")
    expect(new).to_have_url(server.url + night.get_absolute_url())
    expect(new.locator("a.account")).to_contain_text("Ada (guest)")
    assert night.entrants.get().user == ada


def test_a_browser_that_cannot_keep_the_offline_game_offers_another(server, new_page):
    old, new = new_page(), new_page()
    old.add_init_script("delete Navigator.prototype.serviceWorker")
    sign_in(old, server, make_user(is_guest=True))
    old.goto(f"{server.url}/offline/play/")
    tap(old, "Continue on another phone or browser")
    tap(old, "Make my link")
    new.goto(old.locator("a[data-move-link]").inner_text())
    tap(new, "Yes, this is me")
    expect(new.locator("#download")).to_be_visible()
    expect(new.locator("#elsewhere")).to_be_hidden()


def test_a_forgotten_password_is_replaced_by_code_and_then_by_staff(server, new_page):
    def fill(page, password, **fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        for box in page.locator("[type=password]").all():
            box.fill(password)
        page.locator("main form .go").first.dblclick()

    old, new = new_page(viewport=NARROW), new_page(viewport=NARROW)
    old.goto(f"{server.url}/accounts/signup/?next=/ladder/")
    fill(old, PASSWORD, username="Ada")
    code = old.locator("[data-recovery-code]").inner_text()
    check(old)
    old.reload()
    expect(old.locator("[data-recovery-code]")).to_have_text(code)
    tap(old, "I have kept it")
    expect(old).to_have_url(f"{server.url}/ladder/")

    new.goto(f"{server.url}/accounts/login/")
    tap(new, "Forgot your password?")
    check(new)
    fill(new, NEW_PASSWORD, username="Ada", code=code[::-1])
    expect(new.get_by_text("do not match")).to_be_visible()
    fill(new, NEW_PASSWORD, code=code.lower())
    expect(new.locator("[data-recovery-code]")).not_to_have_text(code)

    old.goto(f"{server.url}/accounts/recover/")
    expect(old.locator("a.account")).to_have_text("Sign in")
    fill(old, NEW_PASSWORD, username="Ada", code=code)
    expect(old.get_by_text("do not match")).to_be_visible()
    old.goto(server.url + recovery.staff_link(User.objects.get()))
    check(old)
    fill(old, PASSWORD)
    expect(old.locator("[data-recovery-code]")).to_be_visible()


def test_an_address_is_confirmed_in_any_browser_which_stays_signed_out(server, new_page):
    ada, page = make_member("Ada", new_email="ada@example.org"), new_page(viewport=NARROW)
    link = server.url + links.make(ada, "email", timedelta(days=1), email=ada.new_email)
    page.goto(link)
    check(page)
    expect(page.locator("a[href*=link]")).to_have_count(0)
    page.get_by_role("button", name="Yes, this is me").dblclick()
    expect(page.get_by_text("Your email address is confirmed")).to_be_visible()
    expect(page.locator("a.account")).to_have_text("Sign in")
    assert User.objects.get().email == "ada@example.org"
    assert page.goto(link).status == 410


@pytest.fixture
def phone(server, new_page):
    """A member's page, at a name that allows passkeys, with Chromium's virtual authenticator."""
    server.url = server.url.replace("127.0.0.1", "localhost")
    page = new_page(viewport=NARROW)
    tools = page.context.new_cdp_session(page)
    tools.send("WebAuthn.enable")
    added = tools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    page.unlocks = lambda yes: tools.send(
        "WebAuthn.setUserVerified", added | {"isUserVerified": yes}
    )
    page.owner = make_member("Ada")
    sign_in(page, server, page.owner)
    page.goto(f"{server.url}/accounts/")
    tap(page, "Passkeys")
    tap(page, "Add a passkey")
    expect(page.get_by_text("Your passkey is added")).to_be_visible()
    return page


def sign_in_by_passkey(page, server):
    page.context.clear_cookies()
    page.goto(f"{server.url}/accounts/login/?next=/accounts/passkeys/")
    tap(page, "Sign in with a passkey")


def test_a_passkey_signs_in_until_it_is_removed_and_a_refusal_is_explained(server, phone):
    check(phone)
    assert phone.owner.notices.get().kind == "new-passkey"
    tap(phone, "Add a passkey")
    expect(phone.get_by_text("has your passkey already")).to_be_visible()

    sign_in_by_passkey(phone, server)
    tap(phone, "Remove")
    expect(phone.get_by_text("That passkey is removed")).to_be_visible()
    sign_in_by_passkey(phone, server)
    expect(phone.get_by_text("no longer opens an account")).to_be_visible()

    phone.unlocks(False)
    tap(phone, "Sign in with a passkey")
    expect(phone.get_by_text("No passkey was used")).to_be_visible()
    check(phone)
    phone.get_by_label("Name").fill("Ada")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.keyboard.press("Enter")
    expect(phone.locator("a.account")).to_contain_text("Ada")


def test_a_passkeys_answer_works_once_in_its_own_browser_and_lifts_no_suspension(server, phone):
    address, other = f"{server.url}/accounts/login/passkey/", phone.context.browser.new_context()

    def is_let_in(context, credential):
        context.clear_cookies(name="sessionid")
        context.request.get(f"{server.url}/accounts/login/")
        [token] = [one["value"] for one in context.cookies() if one["name"] == "csrftoken"]
        form = {"credential": credential, "csrfmiddlewaretoken": token}
        return "could not be checked" not in context.request.post(address, form=form).text()

    phone.route(address, lambda route: route.fulfill(status=204))
    with phone.expect_response(address) as held:
        sign_in_by_passkey(phone, server)
    assert held.value.status == 204
    [answer] = parse_qs(held.value.request.post_data)["credential"]
    phone.unroute(address)
    unsigned = json.loads(answer)
    unsigned["response"]["signature"] = "AAAA"
    assert not is_let_in(other, answer)
    other.close()
    for malformed in json.dumps(unsigned), "", "[]", answer.replace('"clientDataJSON":"', '"x":"'):
        assert not is_let_in(phone.context, malformed)
    assert is_let_in(phone.context, answer)
    # Many phones count no uses, which leaves only the challenge to refuse a replay.
    Passkey.objects.update(sign_count=0)
    # With a space added, it is not taken for a second tap.
    assert not is_let_in(phone.context, f"{answer} ")

    suspensions.suspend(phone.owner, "Rude", None)
    sign_in_by_passkey(phone, server)
    expect(phone.get_by_role("heading", name="You are suspended")).to_be_visible()
