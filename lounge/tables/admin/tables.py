from __future__ import annotations

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from lounge.lib import locks
from lounge.lib.admin import HistoryAdmin
from lounge.lib.errors import RefusedError
from lounge.lib.fields import LineField
from lounge.rulesets import rulebook
from lounge.tables import actions, seating
from lounge.tables.admin import searching
from lounge.tables.admin.namesakes import has_namesake
from lounge.tables.forms.house_rules import presets_for, set_by_staff
from lounge.tables.kinds import KINDS, Standing, kind_of
from lounge.tables.models import RulePreset, Seat, Table
from whot.rules import TABLE_SIZES

STAFF_SET = ["name", "preset", "size", "rules_locked", "public"]


class StandingTableForm(forms.ModelForm[Table]):
    name = LineField(max_length=60)
    preset = forms.ModelChoiceField(RulePreset.objects.none(), empty_label=None)
    size = forms.TypedChoiceField(
        label="Seats", choices=[(size, size) for size in TABLE_SIZES], coerce=int
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        presets = self.fields["preset"]
        assert isinstance(presets, forms.ModelChoiceField)
        presets.queryset = presets_for(self.instance)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        ours = Table.objects.open().filter(kind=Standing.key)
        if has_namesake(self.instance, name, ours):
            raise forms.ValidationError("Another standing table has that name, or one like it.")
        return name

    def clean(self) -> dict[str, Any]:
        super().clean()
        chosen = self.cleaned_data
        preset, size = chosen.get("preset"), chosen.get("size")
        if preset and size and (refusal := self._misfit(preset, size)):
            self.add_error("size", refusal)
        return chosen

    def _misfit(self, preset: RulePreset, size: int) -> str | None:
        if size > preset.rules.max_players:
            return f"{preset} is for at most {preset.rules.max_players} players."
        if self.instance.pk is None:
            return None
        # The admin's transaction holds this lock until the save, so nobody sits down in between.
        table = locks.lock_one(self.instance)
        if (seated := table.seats.count()) > size:
            return f"{seated} people are seated, so {size} seats are too few."
        if table.in_play and table.seats.filter(number__gte=size).exists():
            return "Somebody is playing in a seat that would go. Try again after the game."
        return None


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"
    STATES = {
        "waiting": Q(closed_at=None) & (Q(game=None) | Q(game__ended_at__isnull=False)),
        "playing": Q(closed_at=None, game__isnull=False, game__ended_at=None),
        "closed": Q(closed_at__isnull=False),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(state, state.capitalize()) for state in self.STATES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        return queryset.filter(self.STATES.get(self.value() or "", Q()))


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = "kind", "kind__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, kind.label) for key, kind in KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


@admin.register(Table)
class TableAdmin(HistoryAdmin[Table]):
    """Staff set up the lounge's own tables. Any other they can only look at, reset or close."""

    form = StandingTableForm
    list_display = ["__str__", "code", "state", "kind_label", "public", "preset", "people"]
    list_filter = [StateFilter, KindFilter, "public", "preset"]
    lookups = ("state", "kind__exact", "public__exact", "preset__id__exact")
    list_select_related = ["preset", "game"]
    search_fields = ["code"]
    search_help_text = "A table's name, code or link, or the name of somebody seated."
    actions = ["reset", "close"]
    facts = [
        *("code", "kind_label", "state", "seated"),
        *("house_rules_in_words", "past_games", "active_at"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def ways_to_match(self, typed: str) -> list[Q]:
        seats = Seat.objects.filter(user__in=searching.people(typed))
        return [Q(pk__in=searching.tables(typed)), Q(pk__in=seats.values("table"))]

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        return [*STAFF_SET, *self.get_readonly_fields(request, obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        return self.facts if obj else []

    def get_form(
        self, request: HttpRequest, obj: Table | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if obj and not self.has_change_permission(request, obj):
            kwargs["form"] = forms.ModelForm
        return super().get_form(request, obj, change, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"public": True}

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        ours = obj is None or (set_by_staff(obj) and obj.closed_at is None)
        return ours and super().has_change_permission(request, obj)

    def view_on_site(self, table: Table) -> str:
        return table.get_absolute_url()

    def state(self, table: Table) -> str:
        return "Closed" if table.closed_at else "Playing" if table.in_play else "Waiting"

    @admin.display(description="Kind")
    def kind_label(self, table: Table) -> str:
        return kind_of(table).label

    def people(self, table: Table) -> str:
        return f"{len(table.seats.all())} of {table.size}"

    def seated(self, table: Table) -> str:
        return ", ".join(seat.user.name for seat in table.seats.all()) or "Nobody"

    @admin.display(description="House rules")
    def house_rules_in_words(self, table: Table) -> str:
        return " ".join(map(str, rulebook.differences(table.rules, table.preset.rules))) or "None"

    @admin.display(description="Games")
    def past_games(self, table: Table) -> str:
        games = reverse("admin:tables_game_changelist")
        link = '<a href="{}?table__id__exact={}">{} dealt here</a>'
        return format_html(link, games, table.pk, table.games.count())

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        if not change:
            obj.kind = Standing.key
            obj.save()
            Table.objects.filter(pk=obj.pk).touch()
            return
        # `obj` may already be out of date, and saving it could undo a deal.
        with seating.changing(obj) as table:
            seating.resize(table, obj.size)
            table.name, table.preset = obj.name, obj.preset
            table.rules_locked, table.public = obj.rules_locked, obj.public
            if {"preset", "size", "rules_locked"} & set(form.changed_data):
                table.house_rules = {}
            if set(form.changed_data) - {"name"}:
                table.rules_changed_at, table.deal_at = timezone.now(), None

    @admin.action(description="Reset the selected tables", permissions=["change"])
    def reset(self, request: HttpRequest, chosen: QuerySet[Table]) -> HttpResponse | None:
        return self._clear(request, chosen, actions.reset_table, "reset", "Reset")

    @admin.action(description="Close the selected tables", permissions=["change"])
    def close(self, request: HttpRequest, chosen: QuerySet[Table]) -> HttpResponse | None:
        return self._clear(request, chosen, actions.close_table, "close", "Closed")

    def log_change(self, request: HttpRequest, obj: Table, message: Any) -> LogEntry:
        """Log an owned table by its code, or the log would keep its owner's name once erased."""
        logged = Table(pk=obj.pk, code=obj.code) if obj.owner_id else obj
        return super().log_change(request, logged, message)

    def _clear(
        self,
        request: HttpRequest,
        chosen: QuerySet[Table],
        clear: Callable[[Table], None],
        verb: str,
        done: str,
    ) -> HttpResponse | None:
        """Reset or close tables. A list action, unlike a change form, runs in no transaction."""
        tables = list(chosen.filter(closed_at=None).select_related("game"))
        if not tables:
            self.message_user(request, "Those tables have already closed.", messages.WARNING)
            return None
        if "sure" not in request.POST:
            title = f"{verb.capitalize()} {'this table' if len(tables) == 1 else 'these tables'}?"
            context = {"title": title, "tables": tables, "verb": verb, "opts": self.opts}
            page = "admin/tables/table/confirm.html"
            return TemplateResponse(request, page, self.admin_site.each_context(request) | context)
        for table in tables:
            try:
                clear(table)
            except RefusedError as refusal:
                self.message_user(request, f"{table}: {refusal}.", messages.ERROR)
            else:
                self.log_change(request, table, f"{done}.")
                self.message_user(request, f"{done} {table}.")
        return None
