"""A stranger who follows a link straight to an apartment's table becomes a guest there."""

import pytest

from accounts.models import User
from lounge.home.models import Apartment
from tests.support.browser import sign_in
from tests.support.homes import furnished
from tests.support.tables import make_user


@pytest.mark.parametrize("suspended", [False, True])
def test_the_page_makes_one_guest_and_reloads_once(server, new_page, suspended):
    table = furnished(make_user()).table
    Apartment.objects.update(door="open")
    page, posts = new_page(), []
    if suspended:
        user = make_user()
        sign_in(page, server, user)
        User.objects.filter(pk=user.pk).update(is_active=False)
    page.on("response", lambda got: got.request.method == "POST" and posts.append(got.status))

    page.goto(server.url + table.get_absolute_url(), wait_until="commit")
    page.wait_for_selector("#table[data-live]:not(:has([hx-trigger=load]))", state="attached")

    assert posts == [200]
    assert User.objects.filter(is_guest=True).count() == 1
