"""Filling in the rules forms as a browser would."""

from bs4 import BeautifulSoup
from django.contrib.auth.models import Group

from tests.support.tables import make_user


def make_staff(name="Manager", **fields):
    user = make_user(name, is_staff=True, **fields)
    user.groups.add(Group.objects.get(name="Lounge staff"))
    return user


def soup(response):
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
