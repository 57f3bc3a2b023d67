"""Wins and rated games are voided in the same way, and only if they count."""

import pytest
from django.contrib.admin.models import LogEntry

from lounge.champions.models import Win
from lounge.ratings.models import Entry
from tests.support.members import client_of
from tests.support.ratings import rated
from tests.support.results import HOUSE, regular, result
from tests.support.rules import make_staff
from tests.support.visitors import Page


@pytest.fixture
def staff(lounge_db):
    return client_of(make_staff())


@pytest.fixture(params=[Win, Entry])
def won(request, staff):
    """Gives the winner's row of a new game."""

    def won(winner, loser):
        return request.param.objects.get(game=rated(winner, loser), user=winner)

    return won


def listing(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/"


def void(staff, reason, *rows):
    form = {"action": "void", "_selected_action": [row.pk for row in rows], "reason": reason}
    return staff.post(listing(rows[0]), form, follow=True).text


def open_page(staff, row):
    """Gives a way to save that page with a reason."""
    address = f"{listing(row)}{row.pk}/change/"
    [shown] = Page(staff.get(address).text).all("[name=initial-void_reason]")
    form = {"initial-void_reason": shown.get("value") or ""}
    return lambda reason: staff.post(address, form | {"void_reason": reason}).text


def reason_of(row):
    row.refresh_from_db()
    return row.void_reason


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("change_message", flat=True))


def test_a_void_result_keeps_its_reason_and_is_not_told_again(staff, won):
    row = won(ada := regular(), regular())
    save = open_page(staff, row)
    void(staff, "Farming", row)
    told = list(ada.notices.values())
    assert "Left 1 that" in void(staff, "Rude", row)
    assert "its reason stands: Farming" in save("Rude")
    assert (reason_of(row), list(ada.notices.values())) == ("Farming", told)
    assert logged() == ["Voided: Farming"]


def test_saving_an_old_page_undoes_nobodys_decision(staff, won):
    row = won(regular(), regular())
    before_voiding = open_page(staff, row)
    open_page(staff, row)("Farming")
    before_voiding("")
    assert reason_of(row) == "Farming"
    before_putting_back = open_page(staff, row)
    open_page(staff, row)("")
    before_putting_back("Farming")
    assert reason_of(row) == ""
    assert logged() == ["Voided: Farming", "Nothing changed.", "Put back.", "Nothing changed."]


def test_a_result_over_the_cap_is_left_and_the_rest_are_voided(staff, won, settings):
    settings.WHOT_WINS_PER_OPPONENT = 1
    ada, bisi = regular(), regular()
    counted, capped = won(ada, bisi), won(ada, bisi)
    assert "nothing to void" in open_page(staff, capped)("Farming")
    said = void(staff, "Farming", counted, capped)
    assert "Voided 1." in said
    assert "Left 1 that" in said
    assert (reason_of(counted), reason_of(capped)) == ("Farming", "")
    assert ada.notices.count() == len(logged()) == 1


def test_a_win_against_the_house_was_never_on_the_board(staff):
    win = result(ada := regular(), HOUSE).wins.get()
    assert "Left 1 that did not count" in void(staff, "Farming", win)
    assert (reason_of(win), ada.notices.count(), logged()) == ("", 0, [])
