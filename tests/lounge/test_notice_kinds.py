"""Every kind of event can be stored, read back and put into words, and ends with its subject."""

from datetime import UTC, date, datetime

import pytest

from accounts import notices
from accounts.events import KINDS, Event
from accounts.models import Notice, User
from lounge.champions.models import Win
from lounge.clubs.models import Club
from lounge.hall.models import Request
from lounge.home.models import Apartment
from lounge.nights.models import Night
from lounge.solo.models import Attempt, Deal
from lounge.tables.models import Game, Table
from lounge.tables.notices import LetBackIn, Removed
from tests.support.clubs import make_club
from tests.support.hall import make_request
from tests.support.members import client_of
from tests.support.nights import make_night
from tests.support.results import regular, result
from tests.support.solo import send_deal
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Page
from whot import Rules

pytestmark = pytest.mark.django_db

SUBJECTS = {
    Deal: lambda: send_deal(make_user()),
    Attempt: lambda: send_deal(make_user()).attempts.get(),
    User: make_user,
    Table: lambda: waiting_table(make_user()),
    Game: lambda: result(regular(), regular()),
    Win: lambda: Win.objects.get(game=result(regular(), regular())),
    Club: lambda: make_club(),
    Night: lambda: make_night(),
    Request: lambda: make_request("challenge", make_user(), make_user(), about="ABC123"),
    Apartment: lambda: Apartment.objects.create(owner=make_user()),
}
BY_TYPE = {
    str: "100%s <b>{so}</b>",
    int: 3,
    bool: True,
    date: date(2027, 3, 5),
    datetime: datetime(2027, 3, 5, 23, 30, tzinfo=UTC),
}
BY_NAME = {
    "action": "/",
    "fields": ["rounds", "time_limit", "rated", "repeat"],
    "part": "rights",
    "terms_before": [2, "easy", True],
    "terms_after": [3, "normal", False],
    "why": "missed",
    "before": Rules().to_stored(),
    "after": Rules(hand_size=3).to_stored(),
    "reasons": ["stalling", "name"],
}


def example_of(kind):
    def value(name, types):
        if name == "subject":
            return SUBJECTS[kind.subject_model]()
        if name == "who":
            return make_user("Kemi")
        return BY_NAME.get(name) or next(BY_TYPE[one] for one in types if one in BY_TYPE)

    return kind(**{name: value(name, types) for name, types in kind.field_types.items()})


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_read_back_as_it_was_told_and_shown_as_text(kind):
    event, ada = example_of(KINDS[kind]), make_user()
    notices.tell(ada, event)
    assert ada.notices.get().event == event
    page = Page(client_of(ada).get("/about/").text)
    assert page.text("#unread p").replace(" ", "") == "".join(event.words().split())
    assert len(page.all("#unread [formaction]")) == bool(event.button())


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("suspended", ", 00:30 (Lagos time). Their reason: 100%s"),
        ("wins-voided", "Staff took 3 of your wins of 5 March off the champions board"),
    ],
)
def test_days_and_times_are_the_lounges_if_the_readers_zone_is_not_known(kind, words):
    assert words in example_of(KINDS[kind]).words()


def test_a_notice_replaces_and_ends_with_only_those_about_its_own_subject():
    ada, one, other = make_user(), SUBJECTS[Table](), SUBJECTS[Table]()
    for event in Removed(one), Removed(other), (back := LetBackIn(one, make_user())):
        notices.tell(ada, event)
    assert [notice.event for notice in ada.notices.all()] == [Removed(other), back]
    notices.mark_read(ada.notices.last())
    one.delete()
    assert [notice.event for notice in ada.notices.all()] == [Removed(other)]


def test_a_notice_whose_subject_went_as_it_was_sent_hides_no_other():
    ada, table = make_user(), SUBJECTS[Table]()
    Table.objects.filter(pk=table.pk).delete()
    notices.tell(ada, Removed(table))
    notices.tell(ada, notices.SuspensionOver())
    assert "Welcome back" in notices.region_of(notices.first_of(Notice.objects.unread()))


def test_an_event_cannot_take_anothers_kind_or_hold_a_person_by_value():
    with pytest.raises(TypeError, match="already has the kind"):

        class Twin(Event):
            kind = Removed.kind

    with pytest.raises(TypeError, match="rival"):

        class Beaten(Event):
            kind = "beaten"
            rival: User
