from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from lounge.clubs import running
from lounge.clubs.forms import check_name
from lounge.clubs.models import Club, Membership
from lounge.lib.admin import NoDeleteAdmin


class ClubAdminForm(forms.ModelForm[Club]):
    def clean_name(self) -> str:
        return check_name(self.cleaned_data["name"])


@admin.register(Club)
class ClubAdmin(NoDeleteAdmin[Club]):
    """Staff rename and close clubs here. A club's pages are for its people alone."""

    form = ClubAdminForm
    view_on_site = False
    list_display = ["name", "zone", "made_at", "closed_at"]
    search_fields = ["name", "code"]
    ordering = ["-pk"]
    readonly_fields = ["owner", "size", "zone", "made_at", "closed_at"]
    fields = ["name", *readonly_fields]
    actions = ["close", "reopen"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="Owner")
    def owner(self, club: Club) -> str:
        return str(club.people.filter(role=Membership.Role.OWNER).first() or "Nobody")

    @admin.display(description="People")
    def size(self, club: Club) -> int:
        return club.people.inside().count()

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        running.rename(obj, obj.name, by=None)

    @admin.action(description="Close the selected clubs", permissions=["change"])
    def close(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for club in chosen:
            running.close(club)
            self.log_change(request, club, "Closed")
            self.message_user(request, f"{club} is closed, and its people have been told.")

    @admin.action(description="Reopen the selected clubs", permissions=["change"])
    def reopen(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for club in chosen:
            running.reopen(club)
            self.log_change(request, club, "Reopened")
            self.message_user(request, f"{club} is open. Its organisers must set its nights again.")
