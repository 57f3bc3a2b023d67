"""How fast the house plays, and pausing a game against it."""

from __future__ import annotations

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.lib.limits import RateLimit
from lounge.tables import live
from lounge.tables.games import intents
from lounge.tables.models import Table
from lounge.tables.values.entries import SPEEDS
from lounge.tables.views.decorators import done, seated, table_view

# Limited because each pause or change of speed adds a row to the log.
CHANGES = RateLimit(
    "pace", 200, 600, gettext_lazy("That is a lot of pauses and changes of speed. Wait a little.")
)


@require_POST
@table_view
def speed(request: HtmxRequest, table: Table) -> HttpResponse:
    """Set the user's speed for this game and for their later ones."""
    user, chosen = seated(request, table), request.POST.get("speed", "")
    if chosen not in SPEEDS:
        raise RefusedError(_("Choose a speed from the menu"))
    CHANGES.check(user.pk)
    User.objects.filter(pk=user.pk).update(speed=chosen)
    intent = partial(intents.choose_speed, speed=chosen)
    live.at_table(table.code, lambda live_table: live_table.submit(user.pk, intent))
    return done(request, table)


@require_POST
@table_view
def pause(request: HtmxRequest, table: Table) -> HttpResponse:
    user = seated(request, table)
    CHANGES.check(user.pk)
    live.at_table(table.code, lambda live_table: live_table.submit(user.pk, intents.pause))
    return done(request, table)


@require_POST
@table_view
def resume(request: HtmxRequest, table: Table) -> HttpResponse:
    user = seated(request, table)
    live.at_table(table.code, lambda live_table: live_table.submit(user.pk, intents.resume))
    return done(request, table)
