"""What an owner does. Each view acts on the apartment of whoever is signed in, and no other."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import signed_in
from accounts.models import User
from accounts.views.reading import after_notice
from lounge.hall.invitations import Place
from lounge.hall.views.inviting import invite_page
from lounge.home import apartments, door, furnishing
from lounge.home.models import Apartment
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.lib.limits import RateLimit
from lounge.realtime.models import Presence

NEW_LINKS = RateLimit(
    "new-links", 10, 3600, gettext_lazy("That is a lot of new links. Try again in an hour.")
)


def owners_view(
    view: Callable[[HtmxRequest, Apartment], HttpResponse | None],
) -> Callable[[HtmxRequest], HttpResponse]:
    """Find a member's apartment, tell them of any RefusedError, and lead back to the room."""

    @never_cache
    @wraps(view)
    def wrapped(request: HtmxRequest) -> HttpResponse:
        user = signed_in(request)
        if user is None or user.is_guest:
            return render(request, "home/to_let.html", status=403 if request.POST else 200)
        apartment = apartments.of(user)
        try:
            return view(request, apartment) or redirect(apartment)
        except RefusedError as refusal:
            messages.warning(request, str(refusal))
            return redirect(apartment)

    return wrapped


@require_safe
@owners_view
def mine(request: HtmxRequest, apartment: Apartment) -> HttpResponse:
    return redirect(apartment)


@require_POST
@owners_view
def place(request: HtmxRequest, apartment: Apartment) -> None:
    furnishing.place(apartment, request.POST.get("table", ""))


@require_POST
@owners_view
def pack_away(request: HtmxRequest, apartment: Apartment) -> None:
    furnishing.pack_away(apartment)
    messages.success(request, _("Packed away. Your house rules and the wall are kept."))


@require_POST
@owners_view
def set_door(request: HtmxRequest, apartment: Apartment) -> None:
    door.set_door(apartment, request.POST.get("door", ""))


@require_POST
@owners_view
def change_link(request: HtmxRequest, apartment: Apartment) -> HttpResponse:
    NEW_LINKS.check(apartment.owner_id)
    apartment = door.change_link(apartment)
    messages.success(request, _("You have a new link. The old one no longer works."))
    return redirect(apartment)


@require_http_methods(["GET", "POST"])
@owners_view
def invite(request: HtmxRequest, apartment: Apartment) -> HttpResponse:
    if apartment.door == Apartment.Door.CLOSED:
        raise RefusedError(door.OPEN_IT_FIRST)
    return invite_page(request, apartment.owner, Place(apartment.get_absolute_url()))


@require_POST
@owners_view
def let_in(request: HtmxRequest, apartment: Apartment) -> None:
    door.let_in(apartment, _visitor(request, apartment))


@require_POST
def answer_knock(request: HtmxRequest, number: int) -> HttpResponse:
    """Let someone in from a notice, without leaving the page that it is on."""
    owner, knocker = signed_in(request), User.objects.filter(pk=number).first()
    knocks = door.Knock.all().unanswered()
    if owner and knocker and (knock := knocks.between(knocker, owner).first()):
        # The door may have been closed since the notice was shown.
        with suppress(RefusedError):
            door.let_in(apartments.of(owner), knock.asker)
    return after_notice(request)


@require_POST
@owners_view
def not_now(request: HtmxRequest, apartment: Apartment) -> None:
    door.not_now(apartment, _visitor(request, apartment))


@require_POST
@owners_view
def show_out(request: HtmxRequest, apartment: Apartment) -> HttpResponse | None:
    visitor = _visitor(request, apartment)
    if door.is_playing(apartment, visitor) and "sure" not in request.POST:
        return render(request, "home/show_out.html", {"apartment": apartment, "visitor": visitor})
    door.show_out(apartment, visitor)
    messages.success(request, _("You showed %(name)s out.") % {"name": visitor.name})
    return None


def _visitor(request: HtmxRequest, apartment: Apartment) -> User:
    """Only someone who has been to this door, so that nobody can list names by their numbers."""
    known = Q(pk__in=apartment.visits.values("user")) | Q(seat__table__home__apartment=apartment)
    known |= Q(pk__in=Presence.objects.at(apartment.topic).values("user"))
    known |= Q(pk__in=door.Knock.all().open().filter(recipient=apartment.owner_id).values("sender"))
    visitors = User.objects.filter(known).exclude(pk=apartment.owner_id)
    try:
        return visitors.get(pk=int(request.POST.get("visitor", "")))
    except (ValueError, User.DoesNotExist):
        raise RefusedError(_("That person is not one of your visitors.")) from None
