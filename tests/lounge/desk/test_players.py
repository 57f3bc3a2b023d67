import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from tests.support.members import PASSWORD, client_of, make_member
from tests.support.nights import make_night
from tests.support.tables import make_user

PLAYERS = "/admin/accounts/user/"
NEW = {"password1": "suya at night", "password2": "suya at night", "usable_password": "true"}


@pytest.fixture
def owner(db):
    return client_of(make_user("Owner", is_staff=True, is_superuser=True))


@pytest.fixture
def ada(db):
    return make_member("Adébáyọ̀", email="hidden@example.org")


def listed(client, **query):
    return [user.name for user in client.get(PLAYERS, query).context["cl"].result_list]


def act(client, action, *users):
    chosen = {"action": action, "_selected_action": [user.pk for user in users]}
    return client.post(PLAYERS, chosen | {"sure": "yes", "length": "24", "reason": "Rude"})


def test_staff_search_and_filter(staff, ada):
    make_user("Guest 1", is_guest=True, nickname="Bisi")
    make_user("Rogue", is_active=False)
    assert listed(staff, q="ADÉBÁ ") == [ada.name]
    assert listed(staff, q="bisi") == listed(staff, is_guest__exact=1) == ["Bisi (guest)"]
    assert listed(staff, is_active__exact=0) == ["Rogue"]
    assert (
        listed(staff, date_joined__gte="2000-01-01 00:00Z", date_joined__lt="2001-01-01 00:00Z")
        == []
    )


def test_staff_rename_by_the_same_rules_as_anyone(staff, ada):
    page = f"{PLAYERS}{ada.pk}/change/"
    for name, reason in [("warden", "already has"), ("Madam Titi", "the house"), ("", "required")]:
        assert reason in str(staff.post(page, {"name": name}).context["errors"])
    staff.post(page, {"name": "Player One", "why": "It was rude"})
    assert LogEntry.objects.filter(change_message__endswith="“Player One”: It was rude").exists()
    assert type(ada).objects.named("player one").get() == ada


def test_staff_clear_a_guests_name(staff):
    guest = make_user("Guest 1", is_guest=True, nickname="Rude")
    staff.post(f"{PLAYERS}{guest.pk}/change/", {"name": ""})
    guest.refresh_from_db()
    assert guest.name == "Guest 1"


def test_staff_cannot_give_a_guest_the_name_of_another_at_their_night(staff):
    guest = make_user("Guest 1", is_guest=True, nickname="Rude")
    make_night(guest, make_user("Guest 2", is_guest=True, nickname="Bayo"))
    page = f"{PLAYERS}{guest.pk}/change/"
    assert "is called Bayo" in str(staff.post(page, {"name": "Bayo"}).context["errors"])
    staff.post(page, {"name": "Bayo K"})
    guest.refresh_from_db()
    assert guest.nickname == "Bayo K"


def test_staff_never_see_an_email_a_password_or_rights(staff, ada):
    for page in PLAYERS, f"{PLAYERS}{ada.pk}/change/":
        shown = staff.get(page).text
        assert ada.name in shown
        for secret in ada.email, "argon2", "/password/", "is_staff", "is_superuser", "groups":
            assert secret not in shown
    assert listed(staff, q="hidden@") == []
    for lookup in (
        "email__startswith",
        "password__startswith",
        "is_staff__exact",
        "groups__id__exact",
    ):
        assert staff.get(PLAYERS, {lookup: "1"}).status_code == 400


def test_staff_change_nothing_on_the_form_but_the_name(staff, ada):
    extra = {"is_staff": "on", "is_superuser": "on", "email": "x@example.org", "password": "x"}
    form = {"name": ada.name, "groups": Group.objects.get().pk, **extra}
    assert staff.post(f"{PLAYERS}{ada.pk}/change/", form).status_code == 302
    for page in f"{ada.pk}/password/", f"{ada.pk}/delete/", "add/":
        assert staff.post(PLAYERS + page, {**NEW, "post": "yes"}).status_code == 403
    ada.refresh_from_db()
    assert (ada.is_staff, ada.is_superuser, ada.groups.count()) == (False, False, 0)
    assert ada.email == "hidden@example.org"
    assert ada.check_password(PASSWORD)


@pytest.mark.parametrize("flag", ["is_staff", "is_superuser"])
def test_staff_cannot_edit_or_suspend_staff(staff, flag):
    other = make_user("Colleague", **{flag: True})
    assert "Colleague" in staff.get(f"{PLAYERS}{other.pk}/change/").text
    assert staff.post(f"{PLAYERS}{other.pk}/change/", {"name": "Fool"}).status_code == 403
    act(staff, "suspend", other)
    assert staff.get(f"{PLAYERS}{other.pk}/suspend/").status_code == 403
    other.refresh_from_db()
    assert (other.name, other.is_active) == ("Colleague", True)


def test_a_superuser_resets_a_password_and_makes_staff(owner, ada):
    assert listed(owner, q="hidden@") == [ada.name]
    assert f"{PLAYERS}{ada.pk}/password/" in owner.get(f"{PLAYERS}{ada.pk}/change/").text
    assert owner.get(f"{PLAYERS}{ada.pk}/password/").status_code == 200
    owner.post(f"{PLAYERS}{ada.pk}/password/", NEW)
    rights = {"is_staff": "on", "groups": Group.objects.get().pk}
    owner.post(f"{PLAYERS}{ada.pk}/change/", {"name": ada.name, **rights})
    ada.refresh_from_db()
    assert ada.check_password("suya at night")
    assert ada.is_staff
    assert ada.has_perm("accounts.change_user")
