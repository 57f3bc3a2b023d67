from django import template
from django.template.loader import render_to_string

from accounts import devices
from accounts.guests import signed_in
from accounts.models import User
from lounge.alerts import delivery, push
from lounge.alerts.models import Kind, Subscription, TurnedOff

register = template.Library()


@register.simple_tag(takes_context=True)
def alert_offer(context: template.Context, kind: str, label: str) -> str:
    """A button that asks the browser's permission. A live region has no request, so no offer."""
    request = context.get("request")
    if not (request and (user := signed_in(request)) and push.is_available(request)):
        return ""
    here = Subscription.objects.filter(device=devices.current(request))
    is_on = here.exists() and not TurnedOff.objects.filter(user=user, switch=kind).exists()
    values = {"kind": kind, "label": label, "is_on": is_on, "key": push.public_key()}
    return render_to_string("alerts/offer.html", values, request)


@register.simple_tag(takes_context=True)
def alerts_available(context: template.Context) -> bool:
    return push.is_available(context["request"])


@register.filter
def can_be_alerted(person: User) -> bool:
    return delivery.can_reach(person, Kind.GAME)
