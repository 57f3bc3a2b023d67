"""Choosing whom to invite."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.guests import signed_in
from accounts.models import User
from lounge.hall import invitations, playmates, presence
from lounge.hall.forms import PersonForm, SearchForm
from lounge.hall.invitations import Place
from lounge.hall.playmates import Playmate
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.realtime.regions import digest
from lounge.tables.models import Table
from lounge.tables.views.decorators import table_view

ON_A_PAGE = 30
AT_A_TABLE = 6


@require_http_methods(["GET", "POST"])
@table_view
def to_table(request: HtmxRequest, table: Table) -> HttpResponse:
    user = signed_in(request)
    if user is None or not table.seats.filter(user=user).exists():
        if request.htmx:
            return HttpResponse()
        raise RefusedError(_("Take a seat first"))
    return invite_page(request, user, Place.at(table))


def invite_page(request: HtmxRequest, sender: User, place: Place) -> HttpResponse:
    """List people, and on a POST invite one of them. The caller checks that `sender` may."""
    refusal = _send(request, sender, place) if request.method == "POST" else ""
    in_place = bool(request.htmx)
    if request.method == "POST" and not (refusal or in_place):
        return redirect(request.get_full_path())
    search = SearchForm(request.GET)
    name = search.cleaned_data["name"] if search.is_valid() else ""
    people = _choices(sender, place, name, AT_A_TABLE if in_place else ON_A_PAGE)
    version = digest(repr(people))
    if in_place and request.GET.get("shown") == version:
        return HttpResponse(status=204)
    context = {
        "place": place,
        "people": people,
        "refusal": refusal,
        "search": search,
        "version": version,
        "may_be_more": len(people) == AT_A_TABLE,
    }
    return render(request, "hall/choices.html" if in_place else "hall/inviting.html", context)


def _send(request: HttpRequest, sender: User, place: Place) -> str:
    """Gives the reason if the invitation is refused."""
    form = PersonForm(request.POST)
    if not form.is_valid():
        return _("Choose someone who is in the room")
    try:
        invitations.send(sender, form.cleaned_data["person"], place)
    except RefusedError as refusal:
        return str(refusal)
    return ""


def _choices(sender: User, place: Place, name: str, most: int) -> list[Playmate]:
    """The people whom they play with, and then others in the room. The free come first."""
    seated = place.table.seats.values_list("user_id", flat=True) if place.table else ()
    room = presence.longest_here(most, name, but={sender.pk, *seated})
    people = playmates.listed(sender, [*playmates.ids_of(sender), *(one.pk for one in room)], name)
    return invitations.with_answers(sender, place, people)[:most]
