from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts import guests, nicknames
from accounts.models import User
from lounge.clubs import people, playing
from lounge.clubs.models import MOST_CLUBS_EACH, Club, Membership
from lounge.desk.models import Report
from lounge.realtime import presence
from lounge.tables.models import RulePreset
from tests.support.clubs import counted, make_club, part_of, told
from tests.support.members import client_of
from tests.support.results import sign_in_as_member
from tests.support.rules import make_staff
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


def act(by, club, user, action, **fields):
    address = f"/c/{club.code}/people/{part_of(club, user).pk}/{action}/"
    return client_of(by).post(address, fields, follow=True)


def owner_of(club):
    return club.people.get(role=Membership.Role.OWNER).user


def test_a_member_makes_a_club_with_only_a_name():
    ada = make_user(time_zone="America/Chicago")
    answer = client_of(ada).post("/clubs/", {"name": "  Okafor \u200b Family "})
    club = Club.objects.get()
    assert answer.url == f"/c/{club.code}/"
    assert (club.name, club.zone, owner_of(club)) == ("Okafor Family", "America/Chicago", ada)
    assert club.preset.is_default
    shown = Page(client_of(ada).get(answer.url).text)
    assert shown.text("main .go") == "Share on WhatsApp"
    assert shown.all(f"img[src='/qr/c/{club.code}/']")
    for name in "", "!!!", "x" * 61:
        assert client_of(ada).post("/clubs/", {"name": name}).status_code == 400
    assert client_of(make_user(is_guest=True)).post("/clubs/", {"name": "Ours"}).status_code == 403
    assert Club.objects.count() == 1


def test_a_stranger_sees_only_the_name_and_joins_by_giving_theirs(club, family):
    counted(club, *family[:2])
    stranger, link = Client(), club.get_absolute_url()
    door = stranger.get(link)
    assert (
        Page(door.text).all("[property='og:title']")[0]["content"] == "Okafor Family: a Whot club"
    )
    assert "Bayo" not in door.text
    for path in (
        "people/",
        "nights/",
        f"{club.this_month:%Y-%m}/",
        f"{club.this_month:%Y-%m}/table.csv",
    ):
        assert stranger.get(link + path).url == link
    assert "know you by" in stranger.post(f"{link}join/").text
    assert "Is that you?" in stranger.post(f"{link}join/", {"name": "bayo"}).text
    assert User.objects.count() == len(family)
    inside = stranger.post(f"{link}join/", {"name": "Kemi"}, follow=True)
    assert len(Page(inside.text).all("[data-player]")) == 2
    assert club.people.inside().latest("pk").name == "Kemi (guest)"


def test_a_guest_in_a_club_is_kept_and_cannot_take_anothers_name(club):
    long_ago = timezone.now() - timedelta(days=90)
    kemi, tolu = (
        make_user(is_guest=True, nickname=n, date_joined=long_ago) for n in ("Kemi", "Tolu")
    )
    for guest in kemi, tolu:
        people.join(club, guest)
    with pytest.raises(ValidationError, match="called KEMI"):
        nicknames.change(tolu, "KEMI")
    assert guests.delete_idle_guests() == 0


def test_a_link_is_found_however_it_is_typed(club):
    typed = f"{club.code[:4]} {club.code[4:]}".lower()
    for address in (
        f"/c/{typed}/",
        f"/join/?code={typed}",
        f"/join/?code=See x.example/c/{club.code}/.",
    ):
        assert Client().get(address).url == club.get_absolute_url()


def test_a_club_and_a_person_each_have_a_limit(club, family, monkeypatch):
    ada, kemi = family[0], make_user()
    for _ in range(MOST_CLUBS_EACH - 1):
        make_club(ada)
    other = make_club(kemi)
    assert "10 clubs at most" in client_of(ada).post("/clubs/", {"name": "More"}).text
    assert "10 clubs at most" in client_of(ada).post(f"/c/{other.code}/join/", follow=True).text
    monkeypatch.setattr(people, "MOST_PEOPLE", len(family))
    assert "is full" in client_of(kemi).post(f"/c/{club.code}/join/", follow=True).text


def test_organisers_can_approve_each_person(family):
    ada, bayo, chidi, dupe, _ = family
    club = make_club(ada, approves=True)
    for user in bayo, chidi, dupe:
        answer = client_of(user).post(f"/c/{club.code}/join/", follow=True)
        assert "You have asked to join" in answer.text
    assert told(ada) == ["Dupe asks to join Okafor Family."]
    assert client_of(bayo).post(f"/c/{club.code}/play/").url == club.get_absolute_url()
    act(ada, club, bayo, "let-in")
    act(ada, club, dupe, "remove")
    assert told(ada) == ["Chidi asks to join Okafor Family."]
    assert "Chidi" not in client_of(bayo).get(club.get_absolute_url()).text
    client_of(ada).post(f"/c/{club.code}/settings/", {"name": club.name})
    assert told(bayo) == told(chidi) == ["Ada has welcomed you into Okafor Family."]
    assert (told(ada), told(dupe)) == ([], ["The organisers of Okafor Family did not let you in."])
    assert club.people.inside().count() == 3


def test_the_removed_may_come_back_and_the_barred_may_not(club, family):
    ada, bayo, chidi, *_ = family
    playing.call(club, ada)
    act(ada, club, bayo, "remove")
    act(ada, club, chidi, "remove", bar="")
    assert told(bayo) == ["Ada removed you from Okafor Family."]
    for user in bayo, chidi:
        client_of(user).post(f"/c/{club.code}/join/")
    assert [part_of(club, user).status for user in (bayo, chidi)] == ["in", "barred"]
    act(ada, club, chidi, "unbar")
    client_of(chidi).post(f"/c/{club.code}/join/")
    assert (part_of(club, chidi).status, told(chidi)) == ("in", [])


def test_signing_in_escapes_no_bar(club, family):
    ada, bayo, *_ = family
    people.join(club, guest := make_user(is_guest=True, nickname="Bee"))
    act(ada, club, guest, "remove", bar="")
    sign_in_as_member(guest, bayo)
    assert part_of(club, bayo).status == "barred"


def test_only_the_owner_names_organisers_and_hands_over(club, family):
    ada, bayo, chidi, *_ = family
    people.join(club, guest := make_user(is_guest=True, nickname="Kemi"))
    act(ada, club, bayo, "role", role="organiser")
    assert "Only the club’s owner" in act(bayo, club, chidi, "role", role="organiser").text
    assert "nobody the owner" in act(bayo, club, ada, "remove").text
    assert "must sign up" in act(ada, club, guest, "role", role="owner").text
    act(ada, club, chidi, "role", role="owner")
    assert (owner_of(club), part_of(club, ada).organises) == (chidi, True)
    assert told(chidi) == ["Ada has handed Okafor Family over to you."]


@pytest.mark.parametrize("how", ["leaves", "is deleted", "is suspended for good"])
def test_a_club_outlives_its_owner(lounge_db, club, family, how):
    ada, _, chidi, *_ = family
    act(ada, club, chidi, "role", role="organiser")
    if how == "leaves":
        client_of(ada).post(f"/c/{club.code}/leave/")
    elif how == "is deleted":
        ada.delete()
    else:
        ada.is_active, ada.suspended_until = False, timezone.now() + timedelta(days=1)
        ada.save()
        assert owner_of(club) == ada
        ada.suspended_until = None
        ada.save()
    assert owner_of(club) == chidi
    assert told(chidi) == ["The owner of Okafor Family has gone, so the club is now yours."]


def test_an_empty_club_goes_to_whoever_joins_unless_it_approved_its_people(family):
    ada, bayo, *_ = family
    unguarded, guarded = make_club(ada), make_club(ada, approves=True)
    ada.delete()
    people.join(unguarded, bayo)
    assert owner_of(unguarded) == bayo
    assert "has closed" in client_of(bayo).get(guarded.get_absolute_url()).text


def test_a_new_link_leads_only_its_people_on_from_the_old_one(club, family):
    ada, bayo, chidi, *_ = family
    old, table = club.get_absolute_url(), playing.play(club, bayo)
    act(ada, club, chidi, "remove")
    new = client_of(ada).post(f"{old}link/").url
    assert client_of(ada).post(f"{old}link/").url == client_of(bayo).get(old).url == new != old
    assert client_of(chidi).post(f"{old}join/").status_code == Client().get(old).status_code == 404
    for address in table.get_absolute_url(), "/accounts/download/", "/":
        assert new[3:-1].encode() not in client_of(chidi).get(address, follow=True).getvalue()


def test_settings_reach_a_waiting_table(club, family):
    ada, bayo, *_ = family
    table, address = playing.play(club, bayo), f"/c/{club.code}/settings/"
    client_of(ada).post(address, {"name": "The Okafors", "rules": "street", "clock": 30})
    table.refresh_from_db()
    assert (table.name, table.preset.slug, table.rules.turn_seconds) == (
        "The Okafors",
        "street",
        30,
    )
    assert told(bayo)[0] == "Ada renamed your club. It is now The Okafors."
    assert "Its rules are Street." in told(bayo)[1]
    RulePreset.objects.filter(slug="street").update(retired=True)
    chosen = {
        one.find_parent("select")["name"]: one["value"]
        for one in Page(client_of(ada).get(address).text).all("main option[selected]")
    }
    client_of(ada).post(address, {"name": "The Okafors", **chosen})
    club.refresh_from_db()
    assert club.new_table().rules == table.rules


def test_the_lounge_lists_a_persons_clubs_with_who_is_there(club, family):
    ada, bayo, *_ = family
    make_club(ada, name="The office")
    for user in ada, bayo:
        presence.check_in(club.topic, user.pk)
    assert Page(client_of(ada).get("/").text).text("a.best p") == (
        "Okafor Family Bayo is there now. The office Nobody else is there now."
    )


def test_a_clubs_people_are_listed_to_play_with(club, family):
    make_club(make_user("Outsider"))
    listed = client_of(family[0]).get("/lounge/following/").text
    assert ("Emeka" in listed, "Outsider" in listed) == (True, False)


def test_a_club_is_reported_and_staff_rename_close_and_reopen_it(lounge_db, club, family):
    ada, bayo, *_ = family
    client_of(bayo).post(f"/c/{club.code}/report/", {"reason": "club"})
    assert Report.objects.filter(club=club, player=ada, reporter=bayo).exists()
    staff, table = client_of(make_staff()), playing.play(club, bayo)
    assert f"/admin/clubs/club/{club.pk}/change/" in staff.get("/admin/desk/report/").text
    staff.post(f"/admin/clubs/club/{club.pk}/change/", {"name": "A club"})
    assert told(ada) == ["Staff renamed your club. It is now A club."]
    staff.post("/admin/clubs/club/", {"action": "close", "_selected_action": club.pk})
    table.refresh_from_db()
    assert table.closed_at
    assert told(ada) == ["Staff have closed your club, A club."]
    assert "has closed" in client_of(ada).post(f"/c/{club.code}/play/", follow=True).text
    staff.post("/admin/clubs/club/", {"action": "reopen", "_selected_action": club.pk})
    assert client_of(ada).post(f"/c/{club.code}/play/").url.startswith("/t/")
