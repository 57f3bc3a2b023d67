from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import signed_in
from lounge.lib import limits
from lounge.lib.errors import RefusedError, TryAgainError
from lounge.lib.views import View
from lounge.nights import finding
from lounge.nights.kinds import kind_of
from lounge.nights.models import Night


def night_view(view: View) -> View:
    """Turn `code` into `night`, and tell the visitor of any RefusedError on its page."""

    @never_cache
    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        night = finding.find(code, request.user.pk, limits.address(request))
        if night is None:
            return render(request, "nights/unknown.html", status=404)
        if not (kind := kind_of(night)).admits(request.user.pk):
            return redirect(kind.door)
        try:
            return view(request, night, **arguments)
        except TryAgainError:
            raise
        except RefusedError as refusal:
            messages.warning(request, str(refusal))
            return redirect(night)

    return wrapped


def organiser_view(view: View) -> View:
    @night_view
    @wraps(view)
    def wrapped(request: HttpRequest, night: Night, **arguments: Any) -> HttpResponse:
        if not kind_of(night).may_organise(signed_in(request)):
            raise RefusedError(_("Only the organiser can do that."))
        return view(request, night, **arguments)

    return wrapped
