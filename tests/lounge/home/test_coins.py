from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.signals import guest_merged
from lounge.champions import wins
from lounge.home import coins
from lounge.home.models import Furniture, LedgerEntry
from lounge.tables import actions, signals
from lounge.tables.games import outcomes
from lounge.tables.models import Game
from lounge.tables.values.entries import TableEvent
from tests.support.homes import give, won_by
from tests.support.processes import at_once
from tests.support.tables import append, dealt_table, make_user, play_out


def notes_of(game):
    return {note.user_id: str(note.text) for note in coins.notes(game)}


def already_earned(user, amount, game, at):
    LedgerEntry.objects.create(user=user, amount=amount, game=game, reason="finish", at=at)


def some_other_game():
    return dealt_table(make_user()).game


def test_a_new_member_can_afford_the_plainest_table_whatever_it_costs(db):
    assert coins.balance(make_user()) == Furniture.objects.first().price == 100
    Furniture.objects.update(price=340)
    assert coins.balance(make_user()) == 340


def test_a_guest_is_welcomed_once_on_signing_up_and_keeps_what_they_earned(db):
    guest = make_user(is_guest=True)
    won_by(guest, dealt_table(guest))
    assert coins.balance(guest) == 5
    guest.is_guest = False
    guest.save()
    guest.save()
    assert coins.balance(guest) == 105


def test_the_ledger_cannot_be_edited(db):
    entries = coins.ledger(make_user().pk)
    entry = entries.get()
    for edit in (entry.save, entry.delete, entries.delete, lambda: entries.update(amount=9)):
        with pytest.raises(TypeError, match="append-only"):
            edit()


def test_finishing_pays_a_little_and_a_counted_win_more_but_only_once(db):
    ada, tunde = make_user(), make_user()
    game = won_by(ada, dealt_table(ada, tunde))
    outcomes.announce(game.pk)
    assert (coins.balance(ada), coins.balance(tunde)) == (125, 105)
    assert notes_of(game) == {
        ada.pk: "+25 coins for a counted win.",
        tunde.pk: "+5 coins for finishing.",
    }


def test_a_win_is_paid_on_the_retry_if_the_board_failed_at_first(db, monkeypatch):
    ada = make_user()
    with monkeypatch.context() as broken:
        broken.setattr(wins, "record", lambda game: 1 / 0)
        game = won_by(ada, dealt_table(ada, make_user()))
    assert not game.announced
    outcomes.announce(game.pk)
    assert coins.balance(ada) == 125


def test_leaving_a_game_to_the_house_earns_nothing(db):
    stayer, leaver, idler = make_user(), make_user(), make_user()
    table = dealt_table(stayer, leaver, idler)
    append(table, (1, TableEvent.LEAVE), (2, TableEvent.AWAY, "clock"))
    game = play_out(table)
    assert list(notes_of(game)) == [stayer.pk]


def test_an_abandoned_game_earns_nothing(lounge_db):
    ada = make_user()
    table = dealt_table(ada)
    actions.leave(ada)
    outcomes.announce(table.game_id)
    assert coins.balance(ada) == 100


@pytest.mark.parametrize(
    ("earlier", "days_ago", "paid", "note"),
    [
        (140, 0, 10, "+10 coins for a counted win. That makes the day’s 150."),
        (150, 0, 0, "No coins this time: you have had the day’s 150."),
        (150, 1, 25, "+25 coins for a counted win."),
    ],
)
def test_a_day_has_a_cap(db, monkeypatch, earlier, days_ago, paid, note):
    ada = make_user()
    with monkeypatch.context() as later:
        later.setattr(coins, "pay_for", lambda game: None)
        game = won_by(ada, dealt_table(ada, make_user()))
    already_earned(ada, earlier, some_other_game(), game.ended_at - timedelta(days=days_ago))
    coins.pay_for(game)
    assert coins.balance(ada) == 100 + earlier + paid
    assert notes_of(game)[ada.pk] == note


def test_signing_in_brings_a_guests_coins_but_not_past_the_cap_or_twice_for_a_game(db):
    guest, member, now = make_user(is_guest=True), make_user(), timezone.now()
    shared, alone = some_other_game(), some_other_game()
    already_earned(member, 130, shared, now)
    already_earned(guest, 5, shared, now)
    already_earned(guest, 25, alone, now)
    guest_merged.send(None, guest=guest, member=member)
    guest.delete()
    assert list(coins.ledger(member.pk).values_list("amount", flat=True)) == [100, 130, 20]


def test_a_double_tap_charges_once(lounge_db):
    for ada in [make_user() for _ in range(5)]:
        give(ada, 1000)
        answers = at_once(*[lambda ada=ada: coins.buy(ada, "ankara")] * 3)
        assert sorted(map(str, answers)) == ["Ankara", *["The Ankara table is already yours."] * 2]
        assert coins.balance(ada) == 950


def test_two_tabs_cannot_overdraw(lounge_db):
    Furniture.objects.update(price=100)
    for ada in [make_user() for _ in range(5)]:
        slugs = ("raffia", "ankara", "akwete")
        at_once(*[lambda ada=ada, slug=slug: coins.buy(ada, slug) for slug in slugs])
        assert (coins.balance(ada), coins.owned(ada).count()) == (0, 1)


def test_two_processes_announcing_a_game_pay_once(lounge_db, monkeypatch):
    ada, tunde = make_user(), make_user()
    with monkeypatch.context() as later:
        later.setattr(coins, "pay_for", lambda game: None)
        game = won_by(ada, dealt_table(ada, tunde))
    at_once(*[lambda: signals.game_ended.send(Game, game=game)] * 3)
    assert (coins.balance(ada), coins.balance(tunde)) == (125, 105)
