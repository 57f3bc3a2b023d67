"""The furniture shop."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import signed_in
from accounts.models import User
from lounge.home import apartments, coins, furnishing
from lounge.home.models import Furniture
from lounge.lib.errors import RefusedError
from lounge.lib.phrases import stored
from lounge.tables import seating
from lounge.tables.seating import SeatedElsewhereError

RECENT_ENTRIES = 6


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    owned = list(coins.owned(user)) if user else []
    context: dict[str, object] = {
        "items": [item for item in Furniture.objects.all() if item.on_sale or item in owned],
        "owned": owned,
        "is_member": user and not user.is_guest,
        "balance": 0,
        "for_finishing": coins.FOR_FINISHING,
        "for_a_win": coins.FOR_A_WIN,
        "cap": coins.DAILY_CAP,
    }
    if user:
        entries = coins.ledger(user.pk).exclude(amount=0).select_related("furniture")
        context |= {
            "balance": coins.balance(user),
            "today": coins.earned_today(user),
            "entries": entries.reverse()[:RECENT_ENTRIES],
        }
    if user and owned:
        apartment = apartments.of(user)
        context["in_room"] = apartment.table_in_use and apartment.furniture
    return render(request, "home/shop.html", context)


@require_POST
def buy(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None or user.is_guest:
        messages.info(request, _("Sign up to buy a table. You get enough coins for your first."))
        return redirect("/accounts/signup/?next=/shop/")
    slug = request.POST.get("item", "")
    try:
        if "sit" in request.POST:
            return _buy_and_sit(request, user, slug)
        item = coins.buy(user, slug, _price_shown(request))
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, _("The %(table)s table is yours.") % {"table": stored(item.name)})
    return redirect("home:shop")


def _buy_and_sit(request: HttpRequest, member: User, slug: str) -> HttpResponse:
    """Put the table out and seat its owner. Someone with a seat elsewhere is led to their room."""
    try:
        coins.buy(member, slug, _price_shown(request))
    except RefusedError:
        # A second tap finds the table bought, and goes on to it.
        if all(item.slug != slug for item in coins.owned(member)):
            raise
    apartment = furnishing.place(apartments.of(member), slug)
    with suppress(SeatedElsewhereError):
        if apartment.table:
            return redirect(seating.sit(apartment.table, member))
    return redirect(apartment)


def _price_shown(request: HttpRequest) -> int | None:
    try:
        return int(request.POST.get("price", ""))
    except ValueError:
        return None
