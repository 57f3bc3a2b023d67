"""The open reports, grouped by player."""

from __future__ import annotations

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from accounts.models import User
from lounge.desk import log, reports
from lounge.desk.forms import ClosingForm
from lounge.desk.models import DeletedAccount, Report, Subject
from lounge.lib.admin import NoDeleteAdmin, ReadOnly

PLAYERS_A_PAGE = 20


@admin.register(Report)
class ReportAdmin(ReadOnly, NoDeleteAdmin[Report]):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.visible_to(request.user)

    def get_urls(self) -> list[URLPattern]:
        closing = self.admin_site.admin_view(require_POST(close_view))
        return [
            path("close/<int:pk>/", closing, {"kind": User}, "desk_report_close"),
            path(
                "close/deleted/<int:pk>/",
                closing,
                {"kind": DeletedAccount},
                "desk_report_close_deleted",
            ),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        players = Paginator(reports.queue(request.user), PLAYERS_A_PAGE)
        page = players.get_page(request.GET.get("page"))
        context = {
            **self.admin_site.each_context(request),
            "title": "Reports",
            "page": page,
            "report_groups": reports.grouped(request.user, page),
        }
        return TemplateResponse(request, "admin/desk/queue.html", context)


def close_view(request: HttpRequest, pk: int, kind: type[Subject]) -> HttpResponse:
    if not request.user.has_perm("desk.change_report"):
        raise PermissionDenied
    player, form = kind.objects.filter(pk=pk).first(), ClosingForm(request.POST)
    if player is None:
        messages.error(
            request, "That account has gone. Its reports are still here, and still open."
        )
    elif not form.is_valid():
        messages.error(request, "Choose an outcome and say briefly why. No report was closed.")
    else:
        outcome = Report.Outcome(form.cleaned_data["outcome"])
        close(request, player, form.cleaned_data["up_to"], outcome, form.cleaned_data["why"])
    return redirect("admin:desk_report_changelist")


def close(
    request: HttpRequest, player: Subject, up_to: int, outcome: Report.Outcome, why: str
) -> None:
    """Close a player's reports up to the newest that the page showed, so none is closed unread."""
    shown = reports.waiting_for(request.user).filter(reports.about(player), pk__lte=up_to)
    if count := reports.close(shown, outcome):
        log.write(request, player, f"Closed reports ({count}), {outcome.label.lower()}: {why}")
        messages.success(request, f"Closed {count} about {player}, and told who sent them.")
    else:
        messages.info(request, f"Those reports about {player} were closed already.")
