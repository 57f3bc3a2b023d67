"""A player's record, and the pages on which staff act on it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts import suspensions
from accounts.models import User
from lounge.desk import log, reports
from lounge.desk.admin import queue
from lounge.desk.admin.moderation import ACTIONS
from lounge.desk.forms import ClosesReportsForm
from lounge.desk.models import Note, Report
from lounge.tables.models import Player

RECENT = 10


def may_take(request: HttpRequest, name: str, player: User) -> bool:
    if not request.user.has_perm(ACTIONS[name].right):
        return False
    if name in ("notice", "note"):
        return True
    may_change = admin.site.get_model_admin(User).has_change_permission(request, player)
    return may_change and player != request.user and (name == "suspend" or not player.is_active)


def record(request: HttpRequest, player: User) -> dict[str, Any]:
    plays = Player.objects.filter(user=player).select_related("game").order_by("-game_id")
    visible = reports.visible_to(request.user)
    closed = visible.filter(player=player).exclude(closed_at=None)
    # A notice that concerns this member of staff may answer a report about them.
    told = player.notices.exclude(who=request.user.pk)
    return {
        "suspension_length": suspensions.length(player),
        "moderation_actions": {
            name: action.label
            for name, action in ACTIONS.items()
            if may_take(request, name, player)
        },
        "report_groups": reports.grouped(request.user, [(player.pk, None)]),
        "closed_reports": closed[:RECENT],
        "reports_sent": visible.filter(reporter=player)[:RECENT],
        "plays": plays.prefetch_related("game__players__user", "game__players__house")[:RECENT],
        "notices": told.order_by("-pk")[:RECENT],
        "notes": Note.objects.filter(player=player).select_related("author").order_by("-pk"),
        "staff_actions": log.about(player).select_related("user")[:RECENT],
    }


def ask_or_take(request: HttpRequest, name: str, players: Sequence[User]) -> HttpResponse | None:
    """The page with the action's form, or None once the form is valid and the action is done."""
    action, options = ACTIONS[name], {}
    if issubclass(action.form, ClosesReportsForm):
        may_close = len(players) == 1 and request.user.has_perm("desk.change_report")
        waiting = reports.waiting_for(request.user).filter(player=players[0])
        options["reports"] = list(waiting) if may_close else []
    form = action.form(request.POST if "sure" in request.POST else None, **options)
    if not form.is_valid():
        context = {
            **admin.site.each_context(request),
            "title": action.label,
            "name": name,
            "players": players,
            "form": form,
        }
        return TemplateResponse(request, "admin/desk/moderate.html", context)
    for player in players:
        with transaction.atomic():
            log.write(request, player, entry := action.take(request, player, form))
            messages.success(request, f"{action.done} {player}.")
            if form.cleaned_data.get("close") and (up_to := form.cleaned_data["close_up_to"]):
                queue.close(request, player, up_to, Report.Outcome.ACTED, entry)
    return None
