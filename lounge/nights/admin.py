from copy import copy
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.guests import signed_in
from lounge.lib.admin import NoDeleteAdmin
from lounge.lib.errors import RefusedError
from lounge.nights import forms as night_forms
from lounge.nights import organising, repeats, telling
from lounge.nights.changes import changing
from lounge.nights.models import Night

SHORTEST_LIMIT, LONGEST_LIMIT = timedelta(minutes=1), timedelta(hours=1)
SET_UNTIL_THE_START = ["starts_at", "repeat", "rounds", "rated", "time_limit"]
FIXED = ["rules_name", "zone", "organiser", "phase", "round"]


class NightAdminForm(forms.ModelForm[Night]):
    move_series = forms.BooleanField(
        label="Move the later nights too",
        required=False,
        help_text="Otherwise a new start is for this night alone.",
    )

    class Meta:
        help_texts = {
            "starts_at": f"{settings.TIME_ZONE} time. With none, it starts when somebody says.",
            "time_limit": "A deal that has lasted this many minutes is counted as it stands.",
        }

    def clean_name(self) -> str:
        return night_forms.check_name(self.cleaned_data["name"])

    def clean_starts_at(self) -> datetime | None:
        at: datetime | None = self.cleaned_data["starts_at"]
        if "starts_at" in self.changed_data:
            night_forms.check_start(at)
        return at

    def clean_repeat(self) -> str:
        repeat: str = self.cleaned_data["repeat"]
        if repeat and not self.cleaned_data.get("starts_at", True):
            raise forms.ValidationError("A night that repeats needs a start time.")
        return repeat

    def clean_rated(self) -> bool:
        night, rated = self.instance, bool(self.cleaned_data["rated"])
        if rated and night.pk and "rated" in self.changed_data:
            changes = night.rules.changes_from(night.preset.rules)
            if changes.keys() - {"turn_seconds"}:
                raise forms.ValidationError("A night under house rules cannot be rated.")
        return rated

    def clean_time_limit(self) -> timedelta:
        limit: timedelta = self.cleaned_data["time_limit"]
        if not SHORTEST_LIMIT <= limit <= LONGEST_LIMIT:
            raise forms.ValidationError("Allow from one minute to an hour.")
        return limit


class NewNightForm(NightAdminForm):
    rules = forms.ChoiceField(
        choices=lambda: [(key, one.name) for key, one in night_forms.rule_sets(None).items()],
        initial=night_forms.USUAL_RULES,
    )
    clock = night_forms.clock_field()


@admin.register(Night)
class NightAdmin(NoDeleteAdmin[Night]):
    """Staff make and cancel nights here. They run one from its own page, as an organiser does."""

    list_display = ["name", "starts_at", "repeat", "phase", "round", "listed", "organiser"]
    list_filter = ["phase", "listed", "repeat"]
    lookups = ("phase__exact", "listed__exact", "repeat__exact")
    list_select_related = ["organiser"]
    search_fields = ["name", "code"]
    ordering = ["-pk"]
    actions = ["cancel"]

    def get_form(
        self, request: HttpRequest, obj: Night | None = None, change: bool = False, **options: Any
    ) -> type[forms.ModelForm[Night]]:
        form = NightAdminForm if obj else NewNightForm
        return super().get_form(request, obj, change, **options | {"form": form})

    def get_fields(self, request: HttpRequest, obj: Night | None = None) -> list[Any]:
        start, *others = SET_UNTIL_THE_START
        series = ["move_series"] if obj and obj.repeat and obj.phase == Night.Phase.WAITING else []
        return ["name", "listed", start, *series, *others, *(FIXED if obj else ["rules", "clock"])]

    def get_readonly_fields(self, request: HttpRequest, obj: Night | None = None) -> list[str]:
        if obj is None:
            return []
        return FIXED if obj.phase == Night.Phase.WAITING else [*FIXED, *SET_UNTIL_THE_START]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"listed": True}

    def save_model(self, request: HttpRequest, obj: Night, form: Any, change: bool) -> None:
        if not change:
            chosen = night_forms.rule_sets(None)[form.cleaned_data["rules"]]
            night_forms.set_rules(obj, chosen, form.cleaned_data["clock"])
            obj.due_at = obj.starts_at
            obj.save()
            return
        # The night may have moved on since the form read it, so only what was edited is written.
        with changing(obj) as night:
            before, edited = copy(night), set(form.changed_data)
            if night.phase != Night.Phase.WAITING:
                edited -= {"move_series", *SET_UNTIL_THE_START}
            if edited & {"starts_at", "move_series", "repeat"}:
                start = obj.starts_at if "starts_at" in edited else night.starts_at
                repeats.move(night, start, with_later_ones=bool(edited & {"move_series", "repeat"}))
            for name in edited - {"starts_at", "move_series"}:
                setattr(night, name, getattr(obj, name))
            if not night.ended_at:
                telling.of_edit(before, night, signed_in(request))

    @admin.action(description="Cancel the selected nights", permissions=["change"])
    def cancel(self, request: HttpRequest, chosen: QuerySet[Night]) -> None:
        for night in chosen:
            try:
                organising.cancel(night, signed_in(request))
            except RefusedError as refusal:
                self.message_user(request, f"{night}: {refusal}", messages.WARNING)
                continue
            self.log_change(request, night, "Cancelled")
            goes_on = " It repeats: to stop that, set the next one to Once." if night.repeat else ""
            self.message_user(request, f"{night} is cancelled.{goes_on}")
