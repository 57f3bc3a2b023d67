"""Arranging apartments, and the games played in them, by the real code paths."""

from django.test import Client

from lounge.home import apartments, coins, furnishing
from lounge.home.models import LedgerEntry
from lounge.tables import seating
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from tests.support.tables import play_out
from tests.support.visitors import Page
from whot import house
from whot.moves import MARKET


def give(user, amount):
    LedgerEntry.objects.create(user=user, amount=amount, reason=LedgerEntry.Reason.WIN)


def furnished(owner):
    """The owner's apartment, with the plainest table out."""
    coins.buy(owner, "raffia")
    return furnishing.place(apartments.of(owner), "raffia")


def deal_at(table, *people):
    """Deal to exactly these people, in this order."""
    for seat in table.seats.all():
        seating.stand(table, seat.user)
    Table.objects.filter(pk=table.pk).update(size=max(2, len(people)))
    for person in people:
        table = seating.sit(table, person)
    return dealing.start(table, table.host)


def won_by(winner, table):
    """Play the game out, with everyone else only ever going to market."""
    seat = table.game.players.get(user=winner).seat
    game = play_out(table, choose=lambda view: house.choose(view) if view.seat == seat else MARKET)
    assert [player.user for player in game.players.filter(won=True)] == [winner]
    return game


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def get(client, path):
    return Page(client.get(path, follow=True).text)


def post(client, path, **fields):
    return Page(client.post(path, fields, follow=True).text)
