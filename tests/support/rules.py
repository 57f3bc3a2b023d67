"""Filling in the rules forms as a browser would."""

from functools import lru_cache

from bs4 import BeautifulSoup
from django.contrib.auth.models import Group

from tests.support.tables import append, dealt_table, make_user, secret_where, state_of
from whot import Rules


def make_staff(name="Manager", **fields):
    user = make_user(name, is_staff=True, **fields)
    user.groups.add(Group.objects.get(name="Lounge staff"))
    return user


@lru_cache(maxsize=4)
def soup(response):
    """Parsed once, however many things a test looks for in it."""
    return BeautifulSoup(response.content, "html.parser")


def words(response, selector="body"):
    return " ".join(" ".join(one.get_text(" ") for one in soup(response).select(selector)).split())


def filled_in(response, form):
    """What the form that `form` selects would send if nobody touched it."""
    fields = {}
    for box in soup(response).select_one(form).select("input[name], select[name]"):
        if box.has_attr("disabled") or box.get("type") == "submit":
            continue
        if box.name == "select":
            value = (box.select_one("[selected]") or box.option)["value"]
        elif box.get("type") in ("checkbox", "radio"):
            if not box.has_attr("checked"):
                continue
            value = box.get("value", "on")
        else:
            value = box.get("value", "")
        fields.setdefault(box["name"], []).append(value)
    return fields


def submit(client, path, form, **typed):
    """Open a page, change some fields and send its form. None unticks a box."""
    fields = filled_in(client.get(path), form) | typed
    return client.post(path, {name: value for name, value in fields.items() if value is not None})


def local_table(*people, called=True):
    """The first person holds three cards, two of which deck. Gives the table and those moves."""
    house_rules = {"hand_size": 3, "double_decking": True, "semi_last_card": True}
    rules = Rules(**house_rules)

    def pair(game):
        for move in game.legal_moves(0):
            after = game.play(0, move)
            follows = [one for one in after.legal_moves(0) if one.card]
            if move.card and after.round.decking and len(follows) == 1:
                return move, follows[0]
        return None

    secret = secret_where(pair, rules, len(people))
    table = dealt_table(*people, secret=secret, house_rules=house_rules)
    first, second = pair(state_of(table).game)
    if called:
        append(table, (0, "semi-last-card"))
    return table, first, second
