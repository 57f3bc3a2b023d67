import pytest

from lounge.hall import follows, regions
from lounge.hall.models import Follow
from lounge.hall.news import News
from tests.support.hall import in_the_room
from tests.support.members import client_of
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


def act(user, action, player):
    return client_of(user).post(f"/players/{player.pk}/{action}/", follow=True)


def lines(html, selector):
    return [" ".join(one.get_text(" ").split()) for one in Page(html).all(selector)]


def test_the_lounge_shows_who_is_in_and_the_list_shows_everyone():
    ada, away, playing, here = (
        in_the_room(),
        make_user("Chi"),
        make_user("Dele"),
        in_the_room("Efe"),
    )
    dealt_table(playing)
    for player in (away, playing, here, here):
        act(ada, "follow", player)
    live = News().read(frozenset({ada.pk}))[ada.pk].regions["followed"]
    for html in (live, client_of(ada).get("/").text):
        assert lines(html, "#followed p") == ["Dele is playing", "Efe is in the lounge"]
    listed = lines(client_of(ada).get("/lounge/following/").text, "#following li > span")
    assert listed == ["Dele Playing the house", "Efe Here now", "Chi Away"]
    act(ada, "unfollow", playing)
    assert lines(client_of(ada).get("/").text, "#followed p") == ["Efe is in the lounge"]


def test_a_block_ends_your_own_follow_and_hides_you_from_theirs():
    ada, bayo = in_the_room("Ada"), in_the_room("Bayo")
    act(ada, "follow", bayo)
    act(bayo, "follow", ada)
    act(ada, "block", bayo)
    assert "Unblock them first" in act(ada, "follow", bayo).text
    assert [(one.user, one.status) for one in follows.with_status()] == [(bayo, "")]
    act(ada, "unblock", bayo)
    assert follows.in_now().get().user == bayo


def test_following_is_bounded(monkeypatch):
    monkeypatch.setattr(follows, "MOST", regions.FOLLOWED + 1)
    ada = make_user()
    assert "You cannot follow yourself" in act(ada, "follow", ada).text
    answers = [act(ada, "follow", in_the_room()).text for _ in range(follows.MOST + 1)]
    assert "Unfollow one first" in answers[-1]
    assert Follow.objects.count() == follows.MOST
    assert len(lines(client_of(ada).get("/").text, "#followed li")) == regions.FOLLOWED


def test_a_name_in_the_room_leads_to_its_profile(client):
    ada = in_the_room()
    assert Page(client.get("/").text).all("#people a")[0]["href"] == ada.get_absolute_url()
