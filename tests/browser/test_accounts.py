import json

from playwright.sync_api import expect

from accounts import avatars
from accounts.models import User
from tests.support.browser import assert_accessible, sign_in
from tests.support.members import PASSWORD
from tests.support.tables import dealt_table, make_user, play_out, waiting_table


def test_a_guest_takes_a_name_joins_makes_a_face_and_leaves_for_good(server, new_page):
    guest, friend = make_user("Guest 1234", is_guest=True), make_user("Mama Nkechi")
    play_out(dealt_table(guest, friend))
    page, friends_page = new_page(), new_page()
    table = waiting_table(friend, guest)
    for one, user in (page, guest), (friends_page, friend):
        sign_in(one, server, user)
        one.goto(server.url + table.get_absolute_url())

    page.get_by_label("What shall we call you?").fill("Adébáyọ̀ ")
    page.get_by_role("button", name="Save").click()
    expect(page).to_have_url(friends_page.url)
    expect(friends_page.locator("#seats")).to_contain_text("Adébáyọ̀ (guest)")

    page.goto(f"{server.url}/accounts/signup/")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill("a slip of the thumb")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("not the same")).to_be_visible()
    assert_accessible(page)
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(friends_page.locator("#seats")).not_to_contain_text("(guest)")
    page.get_by_role("button", name="I have kept it").click()

    page.locator("a.account").click()
    expect(page.get_by_role("heading", name="Adébáyọ̀")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Change your face").click()
    page.get_by_role("radio", name="Red cap").check()
    expect(page.locator(".portrait [fill='#c12']")).to_be_visible()
    expect(page.get_by_role("radio", name="Red cap")).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Your wins and games").click()
    expect(page.locator(".games")).to_contain_text("Mama Nkechi")
    assert avatars.look_of(User.objects.get(pk=guest.pk).avatar).head == "Red cap"
    assert_accessible(page)

    page.goto(f"{server.url}/accounts/delete/")
    with page.expect_download() as download:
        page.get_by_role("link", name="download your data").click()
    assert len(json.loads(download.value.path().read_bytes())["games"]) == 1
    assert_accessible(page)
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="for good").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    expect(friends_page.locator("#seats")).not_to_contain_text("Adébáyọ̀")
