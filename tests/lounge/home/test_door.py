import pytest
from django.utils import timezone

from accounts.models import User
from accounts.signals import guest_merged
from lounge.hall.invitations import Invitation
from lounge.home import apartments, door
from lounge.home.models import Visit
from lounge.realtime.models import PAGE_LOAD_LASTS, Presence
from lounge.tables import seating
from lounge.tables.kinds import kind_of
from lounge.tables.models import Seat, Table
from tests.support.hall import put_in_the_lounge
from tests.support.homes import client_of, deal_at, get, post, won_by
from tests.support.tables import make_user, state_of


def is_inside(client, flat):
    return bool(get(client, flat.get_absolute_url()).all("#floor"))


def reaches_table(user, flat):
    return kind_of(Table.objects.get(pk=flat.table_id)).turns_away(user) is None


def knock(client, flat):
    return post(client, f"{flat.get_absolute_url()}knock/")


def invite(owner, user):
    put_in_the_lounge(user)
    post(owner, "/home/invite/", person=user.pk)
    return f"/invitations/{Invitation.all().get(recipient=user).pk}/accept/"


def test_a_stranger_becomes_a_guest_by_walking_in_and_not_by_looking(flat, client, owner):
    assert is_inside(client, flat)
    assert not User.objects.filter(is_guest=True).exists()
    knock(client, flat)
    assert User.objects.get(is_guest=True).name in get(owner, "/home/").text("#floor")


def test_knocking_and_being_let_in(flat, owner, visitor, tunde):
    post(owner, "/home/door/", door="knock")
    assert not is_inside(visitor, flat)
    assert not any(reaches_table(user, flat) for user in (tunde, None))
    assert "You have knocked" in knock(visitor, flat).text()
    assert "Tunde is knocking" in get(owner, "/home/").text("#knocks")

    assert not post(owner, "/home/not-now/", visitor=tunde.pk).text("#knocks")
    assert "cannot let you in just now" in get(visitor, flat.get_absolute_url()).text()

    knock(visitor, flat)
    post(owner, "/home/let-in/", visitor=tunde.pk)
    assert is_inside(visitor, flat)
    assert reaches_table(tunde, flat)


def test_nobody_can_hammer_on_the_door(flat, visitor):
    door.set_door(flat, "knock")
    # Twice the limit and one more, in case its window turns over part of the way through.
    assert any("knocked enough" in knock(visitor, flat).text() for _ in range(7))


def test_those_inside_need_not_knock_but_those_who_left_do(flat, visitor, tunde):
    earlier, seated = make_user(), make_user()
    assert is_inside(client_of(earlier), flat)
    Presence.objects.update(seen_at=timezone.now() - PAGE_LOAD_LASTS)
    assert is_inside(visitor, flat)
    seating.sit(flat.table, seated)
    door.set_door(flat, "knock")
    assert [reaches_table(user, flat) for user in (tunde, seated, earlier)] == [True, True, False]


def test_a_closed_door_guards_every_page_and_frees_the_seats(flat, ada, visitor, tunde):
    seating.sit(flat.table, tunde)
    door.set_door(flat, "closed")
    assert not Seat.objects.exists()
    assert "The door is closed" in knock(visitor, flat).text()
    table = flat.table.get_absolute_url()
    for answer in (visitor.get(table), visitor.get(f"{table}moves/"), visitor.post(f"{table}sit/")):
        assert answer.url == flat.get_absolute_url()
    assert reaches_table(ada, flat)


def test_closing_the_door_lets_a_game_finish_but_not_another_start(lounge_db, flat, ada, tunde):
    table = deal_at(flat.table, ada, tunde)
    door.set_door(flat, "closed")
    assert reaches_table(tunde, flat)
    won_by(tunde, table)

    visitor, address = client_of(tunde), table.get_absolute_url()
    page = post(visitor, f"{address}again/")
    assert page.over
    assert "that was your last game here" in page.text()
    assert "The door is closed" in post(visitor, f"{address}leave/").text()
    assert not reaches_table(tunde, flat)
    assert not Visit.objects.filter(finishing=True).exists()


def test_showing_out_a_player_asks_first(lounge_db, flat, ada, owner, visitor, tunde):
    table = deal_at(flat.table, ada, tunde)
    assert "Tunde is in a game" in post(owner, "/home/show-out/", visitor=tunde.pk).text()
    assert reaches_table(tunde, flat)

    post(owner, "/home/show-out/", visitor=tunde.pk, sure="")
    assert [person.status for person in state_of(table).people] == ["here", "left"]
    assert not Seat.objects.filter(user=tunde).exists()
    assert not reaches_table(tunde, flat)
    assert "Ada has shown you out" in knock(visitor, flat).text()

    post(owner, "/home/let-in/", visitor=tunde.pk)
    assert is_inside(visitor, flat)


def test_showing_out_leaves_a_seat_elsewhere_alone(flat, owner, visitor, tunde):
    assert is_inside(visitor, flat)
    elsewhere = seating.open_table(tunde, flat.table.preset, 2)
    post(owner, "/home/show-out/", visitor=tunde.pk)
    assert not is_inside(visitor, flat)
    assert Seat.objects.get(user=tunde).table == elsewhere


def test_nothing_old_leads_to_a_new_link(lounge_db, flat, ada, owner, visitor, tunde):
    assert is_inside(visitor, flat)
    table = deal_at(flat.table, ada, tunde)
    post(owner, "/home/link/")
    moved, address = apartments.of(ada), table.get_absolute_url()

    def visit(path, method=visitor.get):
        answer = method(path, follow=True)
        told = answer.text + str(answer.redirect_chain)
        assert moved.link not in told
        assert moved.table.code not in told
        return answer.status_code

    assert (visit(flat.get_absolute_url()), visit(address)) == (404, 200)
    assert not reaches_table(make_user(), flat)
    won_by(tunde, table)
    assert visit(f"{address}again/", visitor.post) == 200
    assert not Seat.objects.filter(ready=True).exists()
    visit(f"{address}leave/", visitor.post)
    assert visit(address) == 404

    owner.post(f"{address}leave/")
    assert Table.objects.get(pk=table.pk).closed_at
    assert get(owner, address).all('#wall [data-player=Tunde][data-wins="1"]')


def test_a_new_link_ends_every_welcome_but_no_ban(flat, ada, tunde):
    pest = make_user()
    door.set_door(flat, "knock")
    door.let_in(flat, tunde)
    door.show_out(flat, pest)
    moved = door.change_link(flat)
    assert [door.page_for(moved, user.pk) for user in (tunde, pest)] == ["knock", "shown-out"]


def test_someone_invited_from_the_lounge_need_not_knock(flat, owner, visitor, tunde):
    door.set_door(flat, "knock")
    assert post(visitor, invite(owner, tunde)).all("#floor")


@pytest.mark.parametrize("second_thought", [door.show_out, lambda flat, _: door.change_link(flat)])
def test_an_invitation_does_not_outlive_a_second_thought(flat, ada, owner, tunde, second_thought):
    door.set_door(flat, "knock")
    accept = invite(owner, tunde)
    second_thought(flat, tunde)
    client_of(tunde).post(accept)
    assert not door.is_welcome(apartments.of(ada), tunde.pk)


@pytest.mark.parametrize(("judge", "page"), [(door.let_in, "inside"), (door.show_out, "shown-out")])
def test_a_guest_who_signs_in_stands_with_the_door_as_before(flat, ada, tunde, judge, page):
    guest = make_user(is_guest=True)
    door.set_door(flat, "knock")
    judge(flat, guest)
    guest_merged.send(None, guest=guest, member=tunde)
    guest.delete()
    assert door.page_for(apartments.of(ada), tunde.pk) == page


def test_a_visitor_has_no_say_in_somebody_elses_door(flat, ada, visitor, tunde):
    door.set_door(flat, "knock")
    knock(visitor, flat)
    post(visitor, "/home/let-in/", visitor=tunde.pk)
    post(visitor, "/home/door/", door="open")
    assert not is_inside(visitor, flat)


def test_bad_input_is_explained(flat, ada, owner, tunde, client):
    for who in ("", "Tunde", "9" * 30, ada.pk, tunde.pk):
        assert "not one of your visitors" in post(owner, "/home/show-out/", visitor=who).text()
    assert "A door is open, closed" in post(owner, "/home/door/", door="ajar").text()
    assert client.post("/home/door/", {"door": "closed"}).status_code == 403
    assert client.get("/h/nowhere/").status_code == 404


def test_the_knock_of_someone_who_is_blocked_is_not_heard(flat, owner, visitor, tunde):
    door.set_door(flat, "knock")
    post(owner, f"/players/{tunde.pk}/block/")
    assert "Nobody is answering the door" in knock(visitor, flat).text()
    knock(client_of(guest := make_user(is_guest=True)), flat)
    guest_merged.send(User, guest=guest, member=tunde)
    assert not get(owner, "/home/").text("#knocks")
    assert not flat.owner.notices.exists()


def test_blocking_someone_who_is_knocking_ends_the_knock(flat, owner, visitor, tunde):
    door.set_door(flat, "knock")
    knock(visitor, flat)
    post(owner, f"/players/{tunde.pk}/block/")
    assert not get(owner, "/home/").text("#knocks")
    assert not flat.owner.notices.exists()
