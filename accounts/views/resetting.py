"""A forgotten password: the recovery code, and a link by mail where the lounge can send one."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import forms, passkeys, recovery, resets, suspensions
from accounts.models import User
from accounts.views.shared import CHANGES, members_page
from lounge.lib import codes
from lounge.lib.limits import address
from lounge.lib.links import origin_of
from lounge.lib.views import form_page, next_page, posted


@sensitive_post_parameters()
@form_page
def recover(request: HttpRequest) -> HttpResponse:
    suspensions.check_may_sign_in(request)
    form = forms.RecoverForm(posted(request))
    if form.is_valid():
        given = form.cleaned_data
        member = recovery.owner_of(request, given["username"], given["code"])
        if member and recovery.recover(
            request, member, given["password1"], partial(recovery.spend_code, member)
        ):
            return recovered(request, member)
        form.add_error(None, _("That name and recovery code do not match. A code works only once."))
    context = {
        "form": form,
        "next": next_page(request),
        "resets_offered": resets.offered(),
        "passkey_options": passkeys.options_to_sign_in(request),
    }
    return render(request, "accounts/recover.html", context)


def recovered(request: HttpRequest, member: User) -> HttpResponse:
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    if member.email and resets.offered():
        text = _("Your account’s email address is %(email)s. Change it if it is not yours.")
        messages.info(request, text % {"email": member.email})
    return to_new_code(next_page(request))


def to_new_code(next_page: str) -> HttpResponse:
    return redirect(reverse("accounts:new_recovery_code", query={"next": next_page}))


@sensitive_post_parameters()
@members_page
def make_code(request: HttpRequest, member: User) -> HttpResponse:
    form = forms.RecoveryCodeForm(request, posted(request))
    if not form.is_valid():
        return render(request, "accounts/recovery_code.html", {"form": form})
    CHANGES.check(member.pk)
    recovery.make_code(request, member)
    return to_new_code(reverse("accounts:account"))


@members_page
def show_code(request: HttpRequest, member: User) -> HttpResponse:
    """A page of its own, so that reloading it shows the same code and does not make another."""
    if request.method == "POST":
        recovery.stop_showing(request)
        return HttpResponseRedirect(next_page(request))
    if (code := recovery.shown_code(request, member)) is None:
        return redirect("accounts:recovery_code")
    context = {
        "name": member.name,
        "code": codes.grouped(code, 4),
        "address": origin_of(request),
        "next": next_page(request),
    }
    context["to_self"] = _("Recovery code of %(name)s, for %(address)s\n%(code)s") % context
    return render(request, "accounts/recovery_code_shown.html", context)


@form_page
def ask(request: HttpRequest) -> HttpResponse:
    _require_mail()
    form = forms.ResetForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form})
    resets.FROM_AN_ADDRESS.check(address(request))
    resets.queue_mail(form.cleaned_data["email"])
    return redirect("accounts:reset_sent")


@form_page
def sent(request: HttpRequest) -> HttpResponse:
    _require_mail()
    return render(request, "accounts/reset_sent.html")


def _require_mail() -> None:
    if not resets.offered():
        raise Http404
