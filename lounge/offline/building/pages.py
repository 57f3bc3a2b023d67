"""The pages that stay on the phone. They are rendered with no request, so they name nobody."""

from django.template.loader import render_to_string
from django.utils.translation import ngettext

from lounge.lib.phrases import stored
from lounge.offline.phone import saves
from lounge.offline.phone.table import PhoneTable
from lounge.realtime.regions import Screen
from lounge.tables.forms.new_table import USUAL_SIZE
from lounge.tables.models import HousePlayer, RulePreset
from whot import house
from whot.rules import TABLE_SIZES


def chooser() -> str:
    presets = list(RulePreset.objects.offered())
    on_offer = {
        "presets": {
            one.slug: {
                "name": one.name,
                "blurb": stored(one.blurb),
                "settings": one.rules.to_stored(),
            }
            for one in presets
        },
        "house": list(HousePlayer.objects.values_list("name", "avatar")),
        # For none, one and more.
        "wins": [ngettext("{count} win", "{count} wins", count) for count in range(3)],
        "games": [ngettext("{count} game", "{count} games", count) for count in range(3)],
    }
    context = {
        "presets": presets,
        "on_offer": on_offer,
        "sizes": TABLE_SIZES,
        "usual_size": USUAL_SIZE,
        "levels": house.LEVELS,
    }
    return render_to_string("offline/play.html", context)


def table(worker: str) -> str:
    """The table's page, rendered from a sample game. The worker replaces its contents."""
    any_game = {"rules": "", "name": "", "level": "", "settings": {}, "seats": 2}
    sample = PhoneTable(saves.new(any_game | {"house": [["", ""]]}, ""), "", False, now=0)
    context = {
        "table": sample.table,
        "screen": Screen({}, "offline/dealing.html", sheets=sample.screen().sheets),
        "worker": worker,
    }
    return render_to_string("offline/table.html", context)
