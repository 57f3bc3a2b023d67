"""Opening a link that works once. A GET only says what it is for, since links get previewed."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import forms, guests, links, recovery, resets, suspensions
from accounts.models import Link, User
from accounts.views.resetting import recovered
from lounge.lib.views import form_page, next_page, posted


@sensitive_post_parameters()
@form_page
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    response = None
    if (link := links.find(token)) and link.user:
        suspensions.check_may_enter(link.user)
        response = _PAGES[link.purpose](request, link, link.user)
    if response is None:
        context = {"resets_offered": resets.offered()}
        response = render(request, "accounts/link_gone.html", context, status=410)
    # Not no-referrer, under which a browser sends its forms with an Origin of null.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _move(request: HttpRequest, link: Link, owner: User) -> HttpResponse | None:
    suspensions.check_may_sign_in(request)
    destination = link.next_page if next_page(request) == "/" else next_page(request)
    if request.method != "POST":
        context = {"owner": owner, "next": destination}
        return render(request, "accounts/link_move.html", context)
    if guests.signed_in(request) != owner:
        if not links.spend(link):
            return None
        guests.sign_in_and_tell(request, owner, moving=True)
    return HttpResponseRedirect(destination)


def _reset(request: HttpRequest, link: Link, owner: User) -> HttpResponse | None:
    suspensions.check_may_sign_in(request)
    form = forms.NewPasswordForm(owner, posted(request))
    if not form.is_valid():
        return render(request, "accounts/link_reset.html", {"form": form, "owner": owner})
    password = form.cleaned_data["new_password1"]
    if not recovery.recover(request, owner, password, partial(links.spend, link)):
        return None
    return recovered(request, owner)


def _confirm_email(request: HttpRequest, link: Link, owner: User) -> HttpResponse | None:
    if request.method != "POST":
        return render(request, "accounts/link_email.html", {"link": link})
    if not resets.confirm(link, owner):
        return None
    messages.success(request, _("Your email address is confirmed."))
    return redirect("accounts:account" if request.user == owner else "/")


# Each gives None if another request has just used the link.
_PAGES = {
    Link.Purpose.MOVE.value: _move,
    Link.Purpose.RESET.value: _reset,
    Link.Purpose.EMAIL.value: _confirm_email,
}
