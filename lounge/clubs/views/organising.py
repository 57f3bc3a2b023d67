"""What a club's organisers do to its people, games, settings and link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lounge.clubs import people, running, scoring
from lounge.clubs.forms import SettingsForm, StrikeForm
from lounge.clubs.models import Club, ClubGame, Membership
from lounge.clubs.views.decorators import organiser_view
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.lib.views import form_page, posted
from lounge.tables.models import Game

# Each of these tells a whole club.
CHANGES = RateLimit("club-changes", 60, 60 * 60)
ROLES = {role.name.lower(): role for role in Membership.Role}


@form_page
@organiser_view
def settings(request: HttpRequest, club: Club, own: Membership) -> HttpResponse:
    form = SettingsForm(club, own.user, posted(request))
    if form.is_valid():
        CHANGES.check(club.pk)
        running.configure(own, **form.chosen)
        messages.success(request, _("The club’s settings are saved."))
        return redirect(club)
    context = {"club": club, "form": form}
    return render(request, "clubs/settings.html", context, status=400 if form.is_bound else 200)


@require_POST
@organiser_view
def change_link(request: HttpRequest, club: Club, own: Membership) -> HttpResponse:
    assert request.resolver_match
    CHANGES.check(club.pk)
    club = running.change_link(own, request.resolver_match.kwargs["code"])
    messages.success(request, _("This is the new link. Nobody can join by the old one."))
    return redirect(club)


@require_POST
@organiser_view
def let_in(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    people.let_in(own, number)
    return redirect(club)


@require_POST
@organiser_view
def remove(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    people.remove(own, number, bar="bar" in request.POST)
    return redirect(club) if "asking" in request.POST else redirect("clubs:people", club.code)


@require_POST
@organiser_view
def unbar(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    people.unbar(own, number)
    return redirect("clubs:people", club.code)


@require_POST
@organiser_view
def give_role(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    if (role := ROLES.get(request.POST.get("role", ""))) is None:
        raise RefusedError(_("Choose player, organiser or owner."))
    people.give_role(own, number, role)
    return redirect("clubs:people", club.code)


@form_page
@organiser_view
def strike(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    game, form = _game(club, number), StrikeForm(posted(request))
    if form.is_valid():
        CHANGES.check(club.pk)
        scoring.strike(own, game, form.cleaned_data["reason"])
        return redirect("clubs:games", club.code, game.month)
    context = {"club": club, "game": game, "form": form}
    return render(request, "clubs/strike.html", context, status=400 if form.is_bound else 200)


@require_POST
@organiser_view
def put_back(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    game = _game(club, number)
    scoring.strike(own, game, reason="")
    return redirect("clubs:games", club.code, game.month)


def _game(club: Club, number: int) -> ClubGame:
    # On SQLite, too large a number overflows a lookup by foreign key, but not one by id.
    return get_object_or_404(club.games, game__in=Game.objects.filter(pk=number))
