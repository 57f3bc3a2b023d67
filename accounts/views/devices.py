"""Where a person is signed in, and their passkeys."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import devices, forms, guests, passkeys, suspensions
from accounts.models import User
from accounts.passwords import PASSWORD_FORMS
from accounts.views.shared import CHANGES, own_page
from lounge.lib.limits import address
from lounge.lib.views import next_page


@own_page
def signed_in(request: HttpRequest, user: User) -> HttpResponse:
    here = request.session.session_key
    if request.method != "POST":
        listed = sorted(devices.listed(user), key=lambda device: device.session_id != here)
        return render(request, "accounts/devices.html", {"devices": listed, "here": here})
    others = user.devices.exclude(session=here)
    if request.POST.get("device") == "others":
        devices.sign_out(others)
        messages.success(request, _("Every other device is signed out."))
    elif chosen := forms.chosen(others, request.POST.get("device")):
        devices.sign_out(chosen)
        messages.success(request, _("That device is signed out."))
    return redirect("accounts:devices")


@own_page
def own_passkeys(request: HttpRequest, user: User) -> HttpResponse:
    """They can be removed even where this address allows no new one."""
    offered = passkeys.offered(request)
    if request.method != "POST":
        options = passkeys.options_to_add(request, user) if offered else None
        context = {"passkeys": user.passkeys.order_by("pk"), "passkey_options": options}
        return render(request, "accounts/passkeys.html", context)
    if chosen := forms.chosen(user.passkeys.all(), request.POST.get("remove")):
        chosen.delete()
        messages.success(request, _("That passkey is removed."))
    elif offered and "credential" in request.POST:
        CHANGES.check(user.pk)
        try:
            passkeys.add(request, user, request.POST["credential"])
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, _("Your passkey is added. You can now sign in with a tap."))
    return redirect("accounts:passkeys")


@sensitive_post_parameters()
@require_POST
def sign_in_by_passkey(request: HttpRequest) -> HttpResponse:
    if not passkeys.offered(request):
        raise Http404
    suspensions.check_may_sign_in(request)
    PASSWORD_FORMS.check(address(request))
    try:
        owner = passkeys.owner_of(request, request.POST.get("credential", ""))
    except ValidationError as refusal:
        messages.error(request, refusal.message)
        return redirect(reverse("accounts:login", query={"next": next_page(request)}))
    suspensions.check_may_enter(owner)
    guests.sign_in_and_tell(request, owner)
    return HttpResponseRedirect(next_page(request))
