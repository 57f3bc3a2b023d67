"""What a host's table adds to the rules form."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts import names
from accounts.models import User
from lounge.lib.fields import LineField
from lounge.rulesets.fields import GROUPS
from lounge.rulesets.forms import RulesForm
from lounge.tables.forms.new_table import level_choices
from lounge.tables.kinds import Standing
from lounge.tables.models import RulePreset, SavedRules, Table
from whot import Rules, RulesError
from whot.messages import message
from whot.rules import SETTINGS, TABLE_SIZES

# With one pack, rounds at these sizes often run out of cards before anybody checks up.
CROWDED = (5, 6)


class Group(NamedTuple):
    title: str
    fields: list[forms.BoundField]
    changed: list[str]
    """The settings in it that differ from the preset."""
    refused: bool


class HouseRulesForm(RulesForm):
    """The host's form. The seats decide `max_players`, so a host never has to."""

    max_players = None

    preset = forms.ModelChoiceField(
        RulePreset.objects.none(),
        label=gettext_lazy("Preset"),
        to_field_name="slug",
        widget=forms.HiddenInput,
        error_messages={
            "invalid_choice": gettext_lazy("That one is no longer on offer. Choose another.")
        },
    )
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Seats"),
        label_suffix="",
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        widget=forms.RadioSelect,
    )
    two_packs = forms.BooleanField(required=False)
    level = forms.ChoiceField(
        label=gettext_lazy("House players"),
        label_suffix="",
        help_text=gettext_lazy("They take any seats that are empty at the deal."),
        choices=level_choices,
        widget=forms.RadioSelect,
    )
    local_words = forms.BooleanField(
        label=gettext_lazy("Ball, angle and carpet"),
        label_suffix="",
        help_text=gettext_lazy(
            "For circle, triangle and square. Each player can still choose their own."
        ),
        required=False,
    )
    save_as = LineField(
        label=gettext_lazy("Save these rules as"),
        label_suffix="",
        help_text=gettext_lazy(
            "Give a name to use them at other tables. Reusing a name replaces that set."
        ),
        max_length=40,
        required=False,
    )

    def __init__(
        self,
        data: Any,
        *,
        table: Table,
        host: User,
        preset: RulePreset,
        rules: Rules,
        seats: int,
        level: str,
    ) -> None:
        """`preset`, `rules`, `seats` and `level` are what the form starts from."""
        self.table, self.host, self.base = table, host, preset
        self.seated = table.seats.count()
        seats = max(seats, self.seated)
        if set_by_staff(table):
            # A standing table keeps its preset and size. The host's choices become house rules.
            self.base, seats = table.preset, table.size
        if table.public and rules.turn_seconds is None:
            rules = rules.but(turn_seconds=table.rules.turn_seconds)
        start: dict[str, Any] = {"preset": self.base.slug, "seats": seats, "level": level}
        start["local_words"] = table.local_words
        super().__init__(data, initial=rules.to_dict() | start)
        presets = self.fields["preset"]
        assert isinstance(presets, forms.ModelChoiceField)
        presets.queryset = presets_for(table)
        presets.disabled = self.fields["seats"].disabled = set_by_staff(table)
        if host.is_guest:
            del self.fields["save_as"]

    def clean_seats(self) -> int:
        seats: int = self.cleaned_data["seats"]
        if seats < self.seated:
            text = ngettext(
                "%(count)s person is seated, so %(seats)s are too few.",
                "%(count)s people are seated, so %(seats)s are too few.",
                self.seated,
            )
            raise forms.ValidationError(text % {"count": self.seated, "seats": seats})
        return seats

    def clean_turn_seconds(self) -> int | None:
        seconds: int | None = self.cleaned_data["turn_seconds"]
        if seconds is None and self.table.public:
            raise forms.ValidationError(_("A public table always has a clock."))
        return seconds

    def clean_save_as(self) -> str:
        name: str = self.cleaned_data["save_as"]
        if not name and self["save_as"].data and self["save_as"].data.strip():
            raise forms.ValidationError(_("Nothing in that name can be seen. Type another."))
        kept = [saved.name for saved in self.host.saved_rules.all()]
        if not name or name in kept:
            return name
        if respelt := next((one for one in kept if names.key(one) == names.key(name)), None):
            return respelt
        if len(kept) >= SavedRules.MOST_EACH:
            text = ngettext(
                "You can keep %(count)s rule set. Use its name to replace it.",
                "You can keep %(count)s rule sets. Use the name of one to replace it.",
                SavedRules.MOST_EACH,
            )
            raise forms.ValidationError(text % {"count": SavedRules.MOST_EACH})
        return name

    def make_rules(self, settings: dict[str, Any]) -> Rules:
        chosen = self.cleaned_data
        seats, packs_from = chosen["seats"], settings["two_packs_from"]
        if chosen["two_packs"] and seats in CROWDED:
            settings["two_packs_from"] = min(CROWDED[0], packs_from or seats)
        # Keep the preset's limit where the rules allow, so that it does not count as a change.
        with suppress(RulesError):
            return Rules(**settings, max_players=max(seats, chosen["preset"].rules.max_players))
        try:
            return Rules(**settings, max_players=seats)
        except RulesError as error:
            if error.code != "market-too-small":
                raise
            # The engine checks every size up to this one, and names the smallest that fails.
            smallest, values = error.values["players"], {**error.values, "players": seats}
        if settings["two_packs_from"] and settings["two_packs_from"] <= seats:
            # This table has two packs anyway, so let the smaller sizes have them too.
            settings["two_packs_from"] = smallest
            with suppress(RulesError):
                return Rules(**settings, max_players=seats)
        raise RulesError("hand_size", message("market-too-small", **values))

    @property
    def crowded_sizes(self) -> list[str]:
        """The numbers of seats at which to suggest a second pack."""
        packs_from = str(self["two_packs_from"].value())
        doubled = [str(players) for players in SETTINGS["two_packs_from"].kind.values]
        return [
            str(size) for size in CROWDED if packs_from not in doubled or int(packs_from) > size
        ]

    @property
    def groups(self) -> list[Group]:
        usual = self.base.rules.to_dict()
        return [
            Group(
                _(title.value),
                [self[name] for name in settings],
                [
                    name
                    for name in settings
                    if self.fields[name].has_changed(usual[name], self[name].value())
                ],
                any(name in self.errors for name in settings),
            )
            for title, settings in GROUPS.items()
            if "max_players" not in settings
        ]


def set_by_staff(table: Table) -> bool:
    """Whether it is one of the lounge's own tables, whose preset and seats staff choose."""
    return table.kind == Standing.key


def presets_for(table: Table) -> QuerySet[RulePreset]:
    """The presets on offer, and the table's own even if it has since been retired."""
    return RulePreset.objects.offered() | RulePreset.objects.filter(pk=table.preset_id)
