"""Turning alerts on and off."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import devices, zones
from accounts.guests import ensure_user
from accounts.models import User
from accounts.views.shared import own_page
from lounge.alerts import push, quiet_hours
from lounge.alerts.forms import SubscriptionForm
from lounge.alerts.models import Kind, Subscription, TurnedOff, club_switch
from lounge.clubs.finding import clubs_of
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit

CHANGES = RateLimit("alert-changes", 30, 10 * 60)


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    """For alerts.js, once the browser has given its permission."""
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        raise RefusedError(str(form.non_field_errors()[0]))
    user, fields = ensure_user(request), form.cleaned_data
    CHANGES.check(user.pk)
    device, site = devices.current(request), split_domain_port(request.get_host())[0]
    with transaction.atomic():
        locks.lock_one(user)
        TurnedOff.objects.filter(user=user, switch=fields.pop("kind")).delete()
        # A shared phone may keep its endpoint when somebody else signs in.
        Subscription.objects.filter(Q(device=device) | Q(endpoint=fields["endpoint"])).delete()
        Subscription.objects.create(device=device, site=site, **fields)
    return HttpResponse(status=204)


@own_page
def choose(request: HttpRequest, user: User) -> HttpResponse:
    clubs = {club_switch(club.pk): club.name for club in clubs_of(user.pk)}
    if request.method == "POST":
        CHANGES.check(user.pk)
        if "stop" in request.POST:
            Subscription.objects.filter(device=devices.current(request)).delete()
            messages.success(request, _("This browser gets no more alerts."))
        else:
            switches, wanted = {*Kind.values, *clubs}, set(request.POST.getlist("on"))
            if not wanted <= switches:
                raise RefusedError(_("Your clubs have changed. Load the page again."))
            _turn_off(user, switches - wanted)
            messages.success(request, _("Your choices are saved."))
        return redirect("alerts:choose")
    context = {
        "available": push.is_available(request),
        "kinds": Kind.choices,
        "clubs": clubs.items(),
        "off": set(TurnedOff.objects.filter(user=user).values_list("switch", flat=True)),
        "begin": f"{quiet_hours.BEGIN:%H:%M}",
        "end": f"{quiet_hours.END:%H:%M}",
        "city": zones.city(zones.of(user)),
    }
    return render(request, "alerts/choose.html", context)


@transaction.atomic
def _turn_off(user: User, switches: set[str]) -> None:
    locks.lock_one(user)
    TurnedOff.objects.filter(user=user).delete()
    TurnedOff.objects.bulk_create(TurnedOff(user=user, switch=switch) for switch in switches)
