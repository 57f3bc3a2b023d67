from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from lounge.clubs import finding
from lounge.clubs.models import Club, Membership
from lounge.lib import limits
from lounge.lib.errors import RefusedError, TryAgainError
from lounge.lib.views import View


def club_view(view: View) -> View:
    """Turn `code` into the club and the visitor's part in it, and show any RefusedError there."""

    @never_cache
    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        if (found := finding.find(code, request.user.pk, limits.address(request))) is None:
            return render(request, "clubs/unknown.html", status=404)
        club, own = found
        try:
            return redirect(club) if club.closed_at else view(request, club, own, **arguments)
        except TryAgainError:
            raise
        except RefusedError as refusal:
            messages.warning(request, str(refusal))
            return redirect(club)

    return wrapped


def inside_view(view: View) -> View:
    """For the club's people. Anybody else is led to its door."""

    @club_view
    @wraps(view)
    def wrapped(
        request: HttpRequest, club: Club, own: Membership | None, **arguments: Any
    ) -> HttpResponse:
        return view(request, club, own, **arguments) if own and own.is_in else redirect(club)

    return wrapped


def organiser_view(view: View) -> View:
    @inside_view
    @wraps(view)
    def wrapped(
        request: HttpRequest, club: Club, own: Membership, **arguments: Any
    ) -> HttpResponse:
        if not own.organises:
            raise RefusedError(_("Only the club’s organisers can do that."))
        return view(request, club, own, **arguments)

    return wrapped
