"""An apartment's link: the room for those who may come in, and the doorstep for the rest."""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_user
from lounge.home import apartments, coins, door, room, wall
from lounge.home.models import Apartment
from lounge.lib.errors import RefusedError
from lounge.realtime import process


@require_safe
@never_cache
def page(request: HttpRequest, link: str) -> HttpResponse:
    if (apartment := apartments.at(link)) is None:
        return moved(request)
    user_id = request.user.pk
    found = door.page_for(apartment, user_id)
    context = {"apartment": apartment, "page": found}
    if found != door.INSIDE:
        return render(request, "home/doorstep.html", context)
    if user_id:
        apartment.visits.get_or_create(user_id=user_id)
        process.note_page_load(apartment.topic, user_id)
    seen = room.read(apartment, user_id)
    context |= {"room": seen, "regions": room.regions(apartment, seen, wall.read(apartment))}
    if seen.is_mine:
        context |= {
            "owned": coins.owned(apartment.owner),
            "balance": coins.balance(apartment.owner),
        }
    return render(request, "home/room.html", context)


@require_POST
def knock(request: HttpRequest, link: str) -> HttpResponse:
    """At an open door this is walking in, which is how a stranger becomes a guest."""
    if (apartment := apartments.at(link)) is None:
        return moved(request)
    try:
        if apartment.door != Apartment.Door.CLOSED:
            door.knock(apartment, ensure_user(request))
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
    return redirect(apartment)


def moved(request: HttpRequest) -> HttpResponse:
    return render(request, "home/moved.html", status=404)
