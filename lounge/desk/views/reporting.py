"""Reporting a player, from a table, a result or their profile, and reporting a night or a club."""

from __future__ import annotations

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.guests import signed_in
from accounts.models import User
from lounge.clubs.models import Club, Membership
from lounge.clubs.views.decorators import club_view
from lounge.desk import reports
from lounge.desk.forms import ReportForm
from lounge.desk.models import Report
from lounge.lib.errors import RefusedError, TooManyError
from lounge.lib.limits import address
from lounge.lib.views import form_page, posted
from lounge.nights.models import Night
from lounge.nights.views.decorators import night_view
from lounge.tables.finding import lookup
from lounge.tables.kinds import kind_of
from lounge.tables.models import Game, Player, Table

MEANINGS = {
    Report.Reason.NAME: gettext_lazy("It is rude, hateful or pretends to be somebody else."),
    Report.Reason.STALLING: gettext_lazy("They hold up the game on purpose."),
    Report.Reason.CHEATING: gettext_lazy("They team up in secret, or throw games."),
    Report.Reason.PESTERING: gettext_lazy("They will not leave you alone."),
}
NIGHT_MEANINGS = {
    Report.Reason.NIGHT: gettext_lazy("It is rude, hateful, an advert or a trick."),
    Report.Reason.CHEATING: gettext_lazy("The organiser runs it unfairly."),
}
CLUB_MEANINGS = {
    Report.Reason.CLUB: gettext_lazy("It is rude, hateful, an advert or a trick."),
    Report.Reason.CHEATING: gettext_lazy("Its organisers run it unfairly."),
}
# How far back a profile's report looks for a game between the two.
RECENT_GAMES = 100


@form_page
def report(request: HttpRequest, pk: int) -> HttpResponse:
    if (reporter := signed_in(request)) is None:
        return redirect_to_login(request.get_full_path())
    player, table = get_object_or_404(User, pk=pk), _table(request, reporter)
    # A suspended player has no profile to go back to.
    back = table or (player if player.is_active else None)
    way_back = back.get_absolute_url() if back else "/"
    if player == reporter:
        messages.error(request, _("You cannot report yourself."))
        return redirect(way_back)
    signer = signing.Signer(salt=f"whot.report.{reporter.pk}.{player.pk}")
    game = _shown_game(request, signer) or _game(reporter, player, table)
    context = {"name": player.name, "signed_game": game and signer.sign(str(game.pk))}
    return _ask_or_send(request, reporter, player, way_back, context, game=game)


@form_page
@night_view
def report_night(request: HttpRequest, night: Night) -> HttpResponse:
    if (reporter := signed_in(request)) is None:
        return redirect_to_login(request.get_full_path())
    if night.organiser is None:
        raise RefusedError(_("No player runs this night. About says how to reach the staff."))
    if night.organiser == reporter:
        raise RefusedError(_("You cannot report your own night."))
    way_back, context = (
        night.get_absolute_url(),
        {"name": _("the night “%(name)s”") % {"name": night.name}},
    )
    return _ask_or_send(request, reporter, night.organiser, way_back, context, night=night)


@form_page
@club_view
def report_club(request: HttpRequest, club: Club, own: Membership | None) -> HttpResponse:
    if (reporter := signed_in(request)) is None:
        return redirect_to_login(request.get_full_path())
    owner = club.people.filter(role=Membership.Role.OWNER).first()
    if owner is None or owner.user is None:
        raise RefusedError(_("No player runs this club. About says how to reach the staff."))
    if owner == own:
        raise RefusedError(_("You cannot report your own club."))
    way_back, context = club.get_absolute_url(), {"name": club.name}
    return _ask_or_send(request, reporter, owner.user, way_back, context, club=club)


def _ask_or_send(
    request: HttpRequest,
    reporter: User,
    player: User,
    way_back: str,
    context: dict[str, Any],
    *,
    game: Game | None = None,
    night: Night | None = None,
    club: Club | None = None,
) -> HttpResponse:
    meanings = NIGHT_MEANINGS if night else CLUB_MEANINGS if club else MEANINGS
    form, status = ReportForm(meanings, posted(request)), 200
    if form.is_valid():
        try:
            reason = form.cleaned_data["reason"]
            reports.send(reporter, player, reason, game, address(request), night, club)
        except TooManyError as refusal:
            form.add_error(None, str(refusal))
            status = 429
        else:
            messages.success(
                request, _("Report sent. You will be told when staff have seen to it.")
            )
            return redirect(way_back)
    context |= {
        "form": form,
        "reasons": meanings.items(),
        "game": game,
        "is_about_organiser": bool(night or club),
        "way_back": way_back,
    }
    return render(request, "desk/report.html", context, status=status)


def _table(request: HttpRequest, reporter: User) -> Table | None:
    table = lookup.find_for(request, code) if (code := request.GET.get("table")) else None
    return table if table and not kind_of(table).turns_away(reporter) else None


def _shown_game(request: HttpRequest, signer: signing.Signer) -> Game | None:
    """The game that the form named, though the table may have dealt another since."""
    try:
        return Game.objects.filter(pk=signer.unsign(request.POST.get("game", ""))).first()
    except signing.BadSignature:
        return None


def _game(reporter: User, player: User, table: Table | None) -> Game | None:
    """The table's game if the player is in it, or else the last that the two played together."""
    theirs = Player.objects.filter(user=player).select_related("game").order_by("-game_id")
    play = theirs.filter(game=table.game_id).first() if table and table.game_id else None
    mine = Player.objects.filter(user=reporter).order_by("-game_id").values("game")
    play = play or theirs.filter(game__in=mine[:RECENT_GAMES]).first()
    return play.game if play else None
