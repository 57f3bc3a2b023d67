"""Continuing on another phone or browser: making a link, and typing its code."""

from math import ceil

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import forms, guests, links, moves, suspensions
from lounge.lib import codes
from lounge.lib.idempotency import idempotent
from lounge.lib.links import is_local, origin_of, qr_code
from lounge.lib.queues import SLOW_WORK
from lounge.lib.views import form_page, next_page, posted


@form_page
def move(request: HttpRequest) -> HttpResponse:
    suspensions.check(request)
    if (user := guests.signed_in(request)) is None:
        return redirect(reverse("accounts:move_code", query={"next": next_page(request)}))
    if request.method != "POST":
        return render(request, "accounts/move.html", {"next": next_page(request)})
    code, time_left = moves.start(request, user)
    link = origin_of(request) + links.path_of(moves.token_of(code))
    with SLOW_WORK.turn():
        drawing = qr_code(link)
    context = {
        "link": link,
        "is_local": is_local(link),
        "qr_code": drawing,
        "code": codes.grouped(code, 3),
        "minutes": ceil(time_left.total_seconds() / 60),
        "next": next_page(request),
    }
    return render(request, "accounts/move_link.html", context)


# Its redirect holds the link, which must not be stored for a second tap.
@idempotent
@sensitive_post_parameters()
@form_page
def type_code(request: HttpRequest) -> HttpResponse:
    form, destination = forms.MoveCodeForm(posted(request)), next_page(request)
    if form.is_valid():
        if token := moves.token_for_typed(request, form.cleaned_data["code"]):
            return HttpResponseRedirect(links.path_of(token, destination))
        form.add_error("code", _("That code is wrong, used or too old. Check it, or make another."))
    return render(request, "accounts/move_code.html", {"form": form, "next": destination})
