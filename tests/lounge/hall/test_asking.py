"""What every kind of request gets from `asking`, shown with a kind that only this file has."""

from datetime import timedelta

import pytest

from accounts import events
from accounts.events import Event
from accounts.models import User
from lounge.hall import asking, blocks
from lounge.hall.models import Request
from lounge.lib.errors import RefusedError
from lounge.profiles.erasure import erase
from tests.support.hall import notice_for, put_aside
from tests.support.processes import at_once
from tests.support.results import sign_in_as_member
from tests.support.tables import make_user

pytestmark = pytest.mark.usefixtures("lounge_db", "wait")


@pytest.fixture
def dinner(monkeypatch):
    monkeypatch.setattr(asking, "KINDS", dict(asking.KINDS))

    class AboutDinner(Event):
        kind = "about-dinner"
        subject: Request
        who: User
        what: str

        def words(self):
            return f"{self.who.name}: {self.what}"

    class Dinner(asking.RequestKind):
        key, lasts = "dinner", timedelta(minutes=1)

        def notice(self):
            return AboutDinner(self.request, self.request.asker, "come")

        def tell_sender(self, outcome):
            return AboutDinner(self.request, self.request.recipient, outcome)

        def tell_recipient(self, outcome):
            return AboutDinner(self.request, self.request.asker, outcome)

    yield Dinner
    del events.KINDS[AboutDinner.kind]


@pytest.fixture
def ada(lounge_db):
    return make_user("Ada")


@pytest.fixture
def bayo(lounge_db):
    return make_user("Bayo")


def told(user):
    return [notice.text for notice in user.notices.unread()]


@pytest.mark.parametrize("outcome", ["accepted", "declined", "withdrawn", "expired"])
def test_both_sides_are_told_how_it_went_once(dinner, ada, bayo, wait, outcome):
    for _ in range(2):
        asking.send(dinner, ada, bayo)
    asking.expire()
    assert (told(ada), told(bayo)) == ([], ["Ada: come"])
    sent = [dinner.all().get()]
    end = {
        "accepted": lambda: asking.accept(sent),
        "declined": lambda: asking.decline(sent),
        "withdrawn": lambda: asking.withdraw(sent),
        "expired": lambda: (wait(60), asking.expire()),
    }[outcome]
    end()
    assert (told(ada), told(bayo)) == ([f"Bayo: {outcome}"], [f"Ada: {outcome}"])
    ada.notices.all().delete()
    end()
    assert told(ada) == []
    assert not dinner.all().unanswered().exists()


def test_two_taps_at_once_make_one_request(dinner, ada, bayo):
    at_once(*[lambda: asking.send(dinner, ada, bayo)] * 2)
    assert (dinner.all().count(), told(bayo)) == (1, ["Ada: come"])


def test_later_is_a_no_that_holds_until_the_request_runs_out(dinner, ada, bayo, wait):
    asking.send(dinner, ada, bayo)
    put_aside(bayo)
    assert told(ada) == ["Bayo: declined"]
    asking.send(dinner, ada, bayo)
    assert "Ada: come" not in told(bayo)
    wait(60)
    asking.send(dinner, ada, bayo)
    assert "Ada: come" in told(bayo)


def test_nothing_from_a_blocked_sender_is_shown_and_they_cannot_tell(dinner, ada, bayo, wait):
    asking.send(dinner, ada, bayo)
    blocks.add(bayo.pk, ada.pk)
    asking.send(dinner, ada, bayo)
    assert told(ada) == told(bayo) == []
    wait(60)
    asking.expire()
    assert (told(ada), told(bayo)) == (["Bayo: expired"], [])
    with pytest.raises(RefusedError, match="You have blocked Ada"):
        asking.send(dinner, bayo, ada)


def test_blocking_someone_withdraws_what_they_were_asked(dinner, ada, bayo):
    asking.send(dinner, ada, bayo)
    blocks.add(ada.pk, bayo.pk)
    assert dinner.all().get().outcome == "withdrawn"


def test_a_guest_and_their_account_who_sent_the_same_request_keep_one(dinner, ada, bayo):
    for sender in (ada, guest := make_user(is_guest=True)):
        asking.send(dinner, sender, bayo)
    sign_in_as_member(guest, ada)
    assert (dinner.all().get().sender, told(bayo)) == (ada, ["Ada: come"])


def test_it_is_downloaded_and_goes_with_an_account(dinner, ada, bayo):
    asking.send(dinner, ada, bayo, details={"dish": "jollof"})
    expected = {"from": "Ada", "to": "Bayo", "at": dinner.all().get().sent_at, "dish": "jollof"}
    assert asking.data_for(ada)["dinners"] == asking.data_for(bayo)["dinners"] == [expected]
    erase(ada)
    assert notice_for(bayo) is None


def test_it_is_deleted_after_a_day(dinner, ada, bayo, wait):
    asking.send(dinner, ada, bayo)
    wait(int(asking.KEPT.total_seconds()))
    asking.delete_old()
    assert dinner.all().exists()
    wait(2)
    asking.delete_old()
    assert not dinner.all().exists()
