"""The one rules form, which staff and hosts share."""

from __future__ import annotations

from typing import Any

from django import forms

from lounge.rulesets.fields import field_for
from whot import Rules, RulesError
from whot.cards import SHAPE_CARDS
from whot.rules import SETTINGS


class RulesForm(forms.Form):
    """A field for each setting. Once it is valid, `rules` is what they make."""

    rules: Rules

    def clean(self) -> dict[str, Any]:
        super().clean()
        chosen = self.cleaned_data
        if not self.errors.keys() & {*SETTINGS, "seats", "preset"}:
            try:
                self.rules = self.make_rules({key: chosen[key] for key in chosen.keys() & SETTINGS})
            except RulesError as error:
                self.add_error(error.setting, _sentence(error.reason))
            else:
                self._check_star()
        return chosen

    def _check_star(self) -> None:
        """The engine lets the setting do nothing, as stored games need. Nobody means it to."""
        rules = self.rules
        if rules.star_suspends_two and all(rules.skips(card) < 2 for card in SHAPE_CARDS):
            why = f"There is no star {rules.suspension}" if rules.suspension else "No card suspends"
            self.add_error("star_suspends_two", f"{why}. Untick this, or change Suspension.")

    def make_rules(self, settings: dict[str, Any]) -> Rules:
        return Rules(**settings)


RulesForm.declared_fields.update({setting: field_for(setting) for setting in SETTINGS})


def _sentence(reason: str) -> str:
    """The engine's reason, without the settings' names that it adds for programmers."""
    for setting in SETTINGS:
        reason = reason.replace(f" ({setting})", "")
    return f"{reason[0].upper()}{reason[1:]}."
