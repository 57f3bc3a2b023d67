"""What staff decided about accounts that have since been deleted."""

from __future__ import annotations

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from lounge.desk import log, reports
from lounge.desk.models import DeletedAccount
from lounge.lib.admin import HistoryAdmin, ReadOnly


@admin.register(DeletedAccount)
class DeletedAccountAdmin(ReadOnly, HistoryAdmin[DeletedAccount]):
    list_display = ["__str__", "deleted_on", "was_guest"]
    change_form_template = "admin/desk/deleted.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        account = context["original"]
        about_it = reports.visible_to(request.user).filter(deleted=account)
        context |= {
            "title": str(account),
            "subtitle": None,
            "report_groups": reports.grouped(request.user, [(None, account.pk)]),
            "closed_reports": about_it.exclude(closed_at=None),
            "staff_actions": log.about(account).select_related("user"),
        }
        return super().render_change_form(request, context, *args, **options)
