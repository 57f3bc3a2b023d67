"""Remembering what a person chose, so that the lounge offers it again."""

from typing import Any, NamedTuple

from django.http import QueryDict

from accounts.models import User
from lounge.hall.models import Preferences
from lounge.lib.querysets import compiled_once
from lounge.tables.forms.new_table import NewTableForm
from lounge.tables.models import RulePreset


class Choices(NamedTuple):
    """A person's choices, made to fit the rule sets that are on offer now."""

    presets: list[RulePreset]
    preset: RulePreset | None
    seats: int
    level: str
    head_to_head: bool
    unrated: bool


_stored = compiled_once(lambda user_id: Preferences.objects.filter(user=user_id))
_offered = compiled_once(RulePreset.objects.offered)


def of(user: User | None) -> Preferences:
    return (_stored.first(user.pk) if user else None) or Preferences()


def choices_of(user: User | None) -> Choices:
    kept, presets, fields = of(user), _offered(), NewTableForm.base_fields
    preset = next((one for one in presets if one.pk == kept.preset_id), next(iter(presets), None))
    seats = kept.seats or fields["seats"].initial
    if preset:
        seats = min(seats, preset.rules.max_players)
    level = kept.level or fields["level"].initial
    return Choices(presets, preset, seats, level, kept.head_to_head, kept.unrated)


def remember_table(user: User, sent: QueryDict) -> None:
    """Keep each choice that a form made. What it left out or got wrong stays as it was."""
    form = NewTableForm(sent)
    form.is_valid()
    columns = {"rules": "preset", "seats": "seats", "level": "level"}
    chosen = {name: value for name, value in form.cleaned_data.items() if sent.get(name)}
    if changes := {column: chosen[name] for name, column in columns.items() if name in chosen}:
        change(user, **changes)


def change(user: User, **changes: Any) -> None:
    Preferences.objects.update_or_create(user=user, defaults=changes)
