"""An apartment's link: the room for those who may come in, and the doorstep for the rest."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import notices
from accounts.guests import ensure_user
from accounts.views.naming import takes_a_name
from lounge.home import apartments, coins, door, room, wall
from lounge.home.models import Apartment
from lounge.home.notices import LetIn
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.realtime.pages import LivePage, Visitor
from lounge.realtime.regions import Screen


class ApartmentPage(LivePage):
    missing_template = "home/moved.html"

    def __init__(self, visitor: Visitor, link: str) -> None:
        super().__init__(visitor)
        if (apartment := apartments.at(link)) is None:
            raise Http404
        self.apartment, self.topic = apartment, apartment.topic
        self.found = door.page_for(apartment, visitor.user_id)
        self.variant = f"{link}/{self.found}"
        self.is_inside = self.lists_viewers = self.found == door.INSIDE
        self.template = "home/room.html" if self.is_inside else "home/doorstep.html"

    def screens(self, user_ids: Collection[int | None]) -> dict[int | None, Screen]:
        """Those for whom the door or the link has changed are left out."""
        if (apartment := apartments.at(self.apartment.link)) is None:
            return {}
        staying = [user for user in user_ids if door.page_for(apartment, user) == self.found]
        if not self.is_inside:
            return dict.fromkeys(staying, Screen({}))
        scores = wall.read(apartment)
        return {one: room.screen(apartment, room.read(apartment, one), scores) for one in staying}

    def screen(self) -> Screen:
        if not self.is_inside:
            return Screen({})
        return room.screen(self.apartment, self._room, wall.read(self.apartment))

    def context(self) -> dict[str, Any]:
        context: dict[str, Any] = {"apartment": self.apartment, "page": self.found}
        if self.is_inside:
            context["room"] = self._room
        if self.visitor.user == (owner := self.apartment.owner):
            context |= {"owned": coins.owned(owner), "balance": coins.balance(owner)}
        return context

    def note_request(self, request: HtmxRequest) -> None:
        if self.is_inside and self.visitor.user:
            self.apartment.visits.get_or_create(user=self.visitor.user)
        if self.visitor.user and not request.htmx:
            notices.withdraw(self.visitor.user.pk, LetIn, self.apartment)
        super().note_request(request)

    @cached_property
    def _room(self) -> room.Room:
        return room.read(self.apartment, self.visitor.user_id)


@require_POST
@takes_a_name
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
    return render(request, ApartmentPage.missing_template, status=404)
