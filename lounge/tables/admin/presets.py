from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts import names
from lounge.lib import locks
from lounge.lib.admin import NoDeleteAdmin
from lounge.rulesets.fields import GROUPS
from lounge.rulesets.forms import RulesForm
from lounge.tables import seating
from lounge.tables.admin.namesakes import has_namesake
from lounge.tables.kinds import Standing
from lounge.tables.models import RulePreset, Table
from whot import Rules, RulesError


class PresetForm(RulesForm, forms.ModelForm[RulePreset]):
    # Not the model's field, whose unique constraint would refuse a second default in validation.
    default = forms.BooleanField(
        required=False, help_text="Play now uses it. To change the default, tick this on another."
    )

    class Meta:
        help_texts = {"blurb": "Shown under its name. Keep it true when you change the settings."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        preset = self.instance
        self.initial = {**preset.rules.to_dict(), **self.initial, "default": preset.is_default}
        self.fields["default"].disabled = preset.is_default

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if has_namesake(self.instance, name, RulePreset.objects.all()):
            raise forms.ValidationError("Another preset has that name, or one like it.")
        return name

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if chosen["default"] and chosen["retired"]:
            self.add_error(
                "retired", "The default cannot be retired. Choose another default first."
            )
        if self.instance.pk and not self.errors:
            standing = self.instance.tables.open().filter(kind=Standing.key)
            for table in standing.filter(size__gt=self.rules.max_players):
                self.add_error(
                    "max_players",
                    f"The standing table “{table}” has {table.size} seats. Change it first.",
                )
        return chosen


@admin.register(RulePreset)
class PresetAdmin(NoDeleteAdmin[RulePreset]):
    form = PresetForm
    list_display = ["name", "slug", "is_default", "offered", "position", "copy"]
    list_filter = ["retired"]
    lookups = ("retired__exact",)
    search_fields = ["name", "slug"]
    actions = ["make_default", "retire"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RulePreset], search_term: str
    ) -> tuple[QuerySet[RulePreset], bool]:
        wanted = names.outline(search_term)
        found = [
            preset.pk
            for preset in queryset
            if wanted in names.outline(preset.name) or wanted in names.outline(preset.slug)
        ]
        return queryset.filter(pk__in=found), False

    @admin.display(boolean=True)
    def offered(self, preset: RulePreset) -> bool:
        return not preset.retired

    @admin.display(description="")
    def copy(self, preset: RulePreset) -> str:
        add = reverse("admin:tables_rulepreset_add")
        return format_html('<a href="{}?copy={}">Copy</a>', add, preset.slug)

    def view_on_site(self, preset: RulePreset) -> str:
        return reverse("tables:learn", args=[preset.slug])

    def get_readonly_fields(self, request: HttpRequest, obj: RulePreset | None = None) -> list[str]:
        # Links and scripts name a preset by its slug.
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: RulePreset | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_fieldsets(self, request: HttpRequest, obj: RulePreset | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            # The settings are the form's fields, and somebody who may only look gets no form.
            return [(None, {"fields": ["name", "slug", "blurb", "is_default", "retired"]})]
        return [
            (None, {"fields": ["name", "slug", "blurb", "position", "default", "retired"]}),
            *((title, {"fields": settings}) for title, settings in GROUPS.items()),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        slug = request.GET.get("copy")
        original = next((one for one in RulePreset.objects.all() if one.slug == slug), None)
        return original.rules.to_dict() | {"blurb": original.blurb} if original else {}

    def save_model(self, request: HttpRequest, obj: RulePreset, form: Any, change: bool) -> None:
        if form.cleaned_data["default"]:
            _take_default(obj)
        if change:
            _keep_seats(obj, form.rules)
        obj.settings = form.rules.to_stored()
        obj.save()

    @admin.action(description="Make the selected preset the default", permissions=["change"])
    @transaction.atomic
    def make_default(self, request: HttpRequest, chosen: QuerySet[RulePreset]) -> None:
        if len(chosen) != 1 or chosen[0].retired:
            self.message_user(request, "Choose one preset that is on offer.", messages.ERROR)
            return
        preset = chosen[0]
        _take_default(preset)
        preset.save(update_fields=["is_default"])
        self.log_change(request, preset, "Made the default.")
        self.message_user(request, f"{preset} is now the default.")

    @admin.action(description="Retire the selected presets", permissions=["change"])
    def retire(self, request: HttpRequest, chosen: QuerySet[RulePreset]) -> None:
        for preset in chosen:
            if RulePreset.objects.filter(pk=preset.pk, is_default=False).update(retired=True):
                self.log_change(request, preset, "Retired.")
                self.message_user(request, f"{preset} is retired.")
            else:
                refusal = f"{preset} is the default. Choose another default first."
                self.message_user(request, refusal, messages.ERROR)


def _take_default(preset: RulePreset) -> None:
    # Locking them all makes two people who choose a default at once take turns.
    locks.lock(RulePreset.objects.all())
    RulePreset.objects.filter(is_default=True).update(is_default=False)
    preset.is_default = True


def _keep_seats(preset: RulePreset, edited: Rules) -> None:
    """If an edit lowers `max_players`, give larger open tables house rules that keep their size."""
    proposed = RulePreset(settings=edited.to_dict())
    for table in preset.tables.open().order_by("pk"):
        after = Table(preset=proposed, house_rules=table.house_rules, public=table.public).rules
        if table.size > after.max_players:
            with seating.changing(table) as current:
                try:
                    rules = edited.but(**current.house_rules | {"max_players": current.size})
                except RulesError:
                    rules = current.rules
                current.house_rules = rules.changes_from(edited)
