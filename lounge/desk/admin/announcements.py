from __future__ import annotations

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from lounge.desk.models import Announcement
from lounge.lib.admin import NoDeleteAdmin
from lounge.lib.fields import MomentField


def _moment(label: str) -> MomentField:
    return MomentField(label=label, help_text=f"{settings.TIME_ZONE} time.")


class AnnouncementForm(forms.ModelForm[Announcement]):
    starts_at = _moment("Starts")
    ends_at = _moment("Ends")

    class Meta:
        model = Announcement
        fields = ["text", "starts_at", "ends_at"]
        widgets = {"text": forms.Textarea({"rows": 3})}

    def clean_ends_at(self) -> Any:
        if not self.instance.pk and self.cleaned_data["ends_at"] <= timezone.now():
            raise forms.ValidationError("That has passed, so nobody would see it.")
        return self.cleaned_data["ends_at"]


@admin.register(Announcement)
class AnnouncementAdmin(NoDeleteAdmin[Announcement]):
    form = AnnouncementForm
    list_display = ["text", "state", "starts_at", "ends_at"]
    ordering = ["-ends_at"]
    actions = ["end"]

    def state(self, announcement: Announcement) -> str:
        if announcement.is_up:
            return "Showing"
        return "Ended" if announcement.ends_at <= timezone.now() else "To come"

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        blank = Announcement()
        return {"starts_at": blank.starts_at, "ends_at": blank.ends_at}

    @admin.action(description="End the selected announcements now", permissions=["change"])
    def end(self, request: HttpRequest, chosen: QuerySet[Announcement]) -> None:
        now = timezone.now()
        for one in (ending := chosen.filter(ends_at__gt=now)):
            one.starts_at, one.ends_at = min(one.starts_at, now), now
            one.save()
            self.log_change(request, one, "Ended early.")
        self.message_user(request, f"Ended: {len(ending)}.")
