"""Corrects what earlier games say about themselves. No move, and no record, changes."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

HOUSE_RULES = ", house rules"
PUBLIC_TURN_SECONDS = 45


def correct(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("tables", "Game").objects
    # The house won these, with the cards of someone who had left.
    players = apps.get_model("tables", "Player").objects
    players.filter(won=True, left=True).update(won=False, place=None)
    for preset in apps.get_model("tables", "RulePreset").objects.order_by("-pk"):
        games.filter(rules_name__in=[preset.name, preset.name + HOUSE_RULES]).update(preset=preset)
        if preset.settings.get("turn_seconds", PUBLIC_TURN_SECONDS) is None:
            # The clock that every public table has is no house rule.
            clocked = preset.settings | {"turn_seconds": PUBLIC_TURN_SECONDS}
            named = games.filter(public=True, rules_name=preset.name + HOUSE_RULES)
            for game in list(named.values("pk", "settings")):
                if game["settings"] == clocked:
                    games.filter(pk=game["pk"]).update(rules_name=preset.name)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_forms_and_presets")]
    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
