"""A stranger who follows a link straight to an apartment's table becomes a guest there."""

from playwright.sync_api import expect

from accounts.models import User
from lounge.home.models import Apartment
from tests.support.browser import sign_in
from tests.support.homes import furnished
from tests.support.tables import make_user


def open_table():
    table = furnished(make_user()).table
    Apartment.objects.update(door="open")
    return table.get_absolute_url()


def test_the_page_makes_one_guest_and_reloads_once(server, new_page):
    page, posts = new_page(), []
    page.on("response", lambda got: got.request.method == "POST" and posts.append(got.status))

    page.goto(server.url + open_table(), wait_until="commit")
    page.wait_for_selector("#table[data-live]:not(:has([hx-trigger=load]))", state="attached")

    assert posts == [200]
    assert User.objects.filter(is_guest=True).count() == 1


def test_someone_suspended_is_told_so_and_does_not_become_a_guest(server, new_page):
    page, user = new_page(), make_user()
    sign_in(page, server, user)
    User.objects.filter(pk=user.pk).update(is_active=False)

    with page.expect_response(lambda got: got.request.method == "POST") as entering:
        page.goto(server.url + open_table())

    assert entering.value.status == 403
    expect(page.get_by_text("Staff have suspended your account")).to_be_visible()
    assert not User.objects.filter(is_guest=True).exists()
