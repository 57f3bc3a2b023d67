"""Adds three presets, beside any that staff have made under the same slug or name."""

from itertools import count

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

PRESETS = [
    (
        "tender",
        "Tender",
        "No reshuffle: when the market runs out, everyone shows their hand and the lowest wins.",
        {"empty_market": "tender"},
    ),
    (
        "elimination",
        "Elimination",
        "Tender, round after round. The worst hand goes out each time, until one player is left.",
        {"empty_market": "tender", "match": "elimination"},
    ),
    (
        "double-decking",
        "Double Decking",
        "Naija Classic, where plain cards of one number may go down together.",
        {"double_decking": True},
    ),
]


def add(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    presets = apps.get_model("tables", "RulePreset").objects.using(editor.connection.alias)
    slugs = {slug.lower() for slug in presets.values_list("slug", flat=True)}
    names = {_bare(name) for name in presets.values_list("name", flat=True)}
    for position, (slug, name, blurb, settings) in enumerate(PRESETS, 7):
        numbered_slugs = (f"{slug}-{n}" if n > 1 else slug for n in count(1))
        numbered_names = (f"{name} {n}" if n > 1 else name for n in count(1))
        presets.create(
            slug=next(one for one in numbered_slugs if one not in slugs),
            name=next(one for one in numbered_names if _bare(one) not in names),
            blurb=blurb,
            settings=settings,
            position=position * 10,
        )


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_local_words")]
    operations = [migrations.RunPython(add)]
