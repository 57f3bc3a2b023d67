"""A rule set in plain words, written from its settings so that the two cannot drift."""

from __future__ import annotations

from whot import Rules


def describe(rules: Rules) -> dict[str, str]:
    """A sentence for each setting."""
    return {
        setting: f"{setting.replace('_', ' ').capitalize()}: {value}"
        for setting, value in rules.to_dict().items()
    }


def differences(rules: Rules, preset: Rules) -> list[str]:
    sentences = describe(rules)
    return [sentences[setting] for setting in rules.changes_from(preset)]
