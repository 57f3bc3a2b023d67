from functools import partial

import pytest
from django.utils import timezone

from lounge.champions.models import Introduction
from lounge.hall import quick_match
from lounge.hall.models import Block, Seeker
from lounge.ratings.models import Entry, Rating
from lounge.tables.models import RulePreset, Table
from lounge.tables.seating import dealing
from tests.support.members import client_of
from tests.support.processes import at_once
from tests.support.tables import dealt_table, make_user, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


def seekers(how_many):
    people = [make_user() for _ in range(how_many)]
    for user in people:
        quick_match.join(user)
    return people


def matches():
    tables = Table.objects.filter(kind="quick").order_by("pk")
    return [{seat.user for seat in table.seats.all()} for table in tables]


def test_two_who_wait_are_seated_introduced_and_dealt(wait):
    people = seekers(2)
    wait(2, *people)
    assert matches() == [set(people)] == [{one.user for one in Introduction.objects.all()}]
    assert not Seeker.objects.exists()
    wait(6)
    dealing.deal_if_due(Table.objects.get(kind="quick").pk)
    game = Table.objects.get(kind="quick").game
    assert {player.user for player in game.players.all()} == set(people)
    assert game.rules.turn_seconds


@pytest.mark.parametrize(("people", "tables"), [(1, []), (3, [3]), (5, [4]), (7, [4, 3])])
def test_those_who_come_together_share_a_table(wait, people, tables):
    wait(10, *seekers(people))
    assert list(map(len, matches())) == tables


def test_nobody_who_has_gone_is_matched(wait):
    (gone,) = seekers(1)
    wait(4, gone)
    (ada,) = seekers(1)
    wait(2, ada)
    (bayo,) = seekers(1)
    wait(10, ada, bayo)
    assert matches() == [{ada, bayo}]


def test_someone_who_goes_before_the_other_answers_is_not_matched(wait):
    ada, gone = seekers(2)
    wait(2, gone)
    wait(4)
    wait(10, ada)
    assert matches() == []


def test_two_slow_lines_are_matched(wait):
    ada, bayo = seekers(2)
    wait(8)
    wait(2, ada)
    wait(2)
    wait(2, bayo)
    assert matches() == [{ada, bayo}]


def test_coming_back_after_a_silence_is_arriving_again(wait):
    (ada,) = seekers(1)
    wait(30)
    (bayo,) = seekers(1)
    wait(4, bayo)
    wait(4, ada)
    assert matches() == []
    wait(2, bayo)
    assert matches() == [{ada, bayo}]


def test_the_seated_the_suspended_and_the_blocked_are_passed_over(wait):
    ada, seated, suspended, blocked = people = seekers(4)
    waiting_table(seated)
    suspended.is_active = False
    suspended.save()
    Block.objects.create(user=blocked, blocked=ada)
    wait(10, *people)
    assert matches() == []
    wait(10, *people, bayo := seekers(1)[0])
    assert matches() == [{ada, bayo}]


def test_everyone_asking_at_once_gets_one_seat(lounge_db, wait):
    people = seekers(4)
    wait(2)
    at_once(*(partial(quick_match.poll, user) for user in people))
    assert matches() == [set(people)]


def test_the_page_needs_no_javascript_and_offers_the_house_after_15_seconds(client, wait):
    page = Page(client.post("/quick/", follow=True).text)
    assert page.all("noscript meta[http-equiv=refresh]")
    assert "someone is waiting" in client_of(make_user()).get("/").text
    wait(14)
    assert client.get("/quick/", headers={"HX-Request": "true"}).status_code == 204
    wait(2)
    assert "Play the house" in client.get("/quick/", headers={"HX-Request": "true"}).text
    assert Page(client.get("/quick/").text).text("form[action='/play/'] .go") == "Play the house"
    table = client.post("/play/").url
    assert not quick_match.waiting().exists()
    assert client.get("/quick/").url == table
    assert "You have a seat already" in client.post("/quick/").text


def test_nobody_is_left_waiting_when_no_rules_are_on_offer(client):
    RulePreset.objects.update(retired=True, is_default=False)
    assert "No rule set is on offer" in client.post("/quick/").text


def test_waiting_ends_when_asked_or_after_too_long(client, wait):
    assert client.get("/quick/").url == "/"
    client.post("/quick/")
    client.post("/quick/leave/")
    assert client.get("/quick/").url == "/"
    client.post("/quick/")
    wait(302)
    assert "Nobody came" in client.get("/quick/", follow=True).text
    assert not Seeker.objects.exists()


def test_stopping_just_after_a_match_puts_the_other_back_in_the_queue(wait):
    ada, bayo = seekers(2)
    wait(2, ada, bayo)
    assert quick_match.stop_looking(ada) is None
    assert matches() == [set()]
    assert [seeker.user for seeker in quick_match.waiting()] == [bayo]


def test_stopping_leaves_a_bigger_match_to_go_on_and_never_gives_up_a_game(wait):
    ada, *others = seekers(3)
    wait(8, ada, *others)
    Table.objects.filter(kind="quick").update(deal_at=timezone.now())
    quick_match.stop_looking(ada)
    table = Table.objects.get(kind="quick")
    dealing.deal_if_due(table.pk)
    assert quick_match.stop_looking(others[0]) == table
    assert {player.user for player in table.games.get().players.all()} == set(others)


@pytest.mark.parametrize(("fields", "rated"), [({}, True), ({"unrated": "on"}, False)])
def test_a_match_is_rated_unless_someone_in_it_asked_otherwise(wait, fields, rated):
    (ada,), bayo = seekers(1), make_user()
    client_of(bayo).post("/quick/", fields)
    wait(8, ada, bayo)
    dealing.deal_if_due(Table.objects.get(kind="quick").pk)
    assert Table.objects.get(kind="quick").game.rated == rated


@pytest.mark.parametrize("which", range(3))
def test_someone_who_asks_for_head_to_head_never_gets_more(wait, which):
    people = [make_user() for _ in range(5)]
    for user in people:
        client_of(user).post("/quick/", {"head_to_head": "on"} if user == people[which] else {})
    wait(10, *people)
    assert all(len(match) == 2 for match in matches() if people[which] in match)
    assert len(set().union(*matches())) >= 4


def give_rating(user, points):
    game, now = dealt_table(make_user()).game, timezone.now()
    entry = Entry.objects.create(
        game=game, seat=0, user=user, alias=user.pk, at=now, day=now.date(), rank=1, mu=points
    )
    Rating.objects.create(user=user, latest=entry, points=points, qualified=True, played_at=now)


def rated_seekers(wait, *strengths, **terms):
    """They come two seconds apart, and have all been heard from when the first match is made."""
    people = [make_user() for _ in strengths]
    for user, strength in zip(people, strengths, strict=True):
        give_rating(user, 1500 + 30 * strength)
        quick_match.join(user, **terms)
        wait(2)
    Seeker.objects.update(seen_at=timezone.now())
    return people


def test_with_a_choice_the_longest_waiting_gets_the_closest_ratings(wait):
    people = rated_seekers(wait, 0, 9, 1, 8, -1, 2)
    wait(4, *people)
    assert matches() == [{people[n] for n in (0, 2, 4, 5)}, {people[1], people[3]}]


def test_head_to_head_pairs_by_rating_and_with_no_choice_anyone_will_do(wait):
    people = rated_seekers(wait, 0, 9, -9, 1, head_to_head=True)
    wait(4, *people)
    assert matches() == [{people[0], people[3]}, {people[1], people[2]}]
