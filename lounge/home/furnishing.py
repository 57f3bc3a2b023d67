"""The table in the room: putting it out, swapping it, packing it away and retiring it."""

from __future__ import annotations

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notices import tell
from lounge.home import apartments, coins
from lounge.home.models import Apartment, HomeTable
from lounge.home.notices import PackedAway
from lounge.lib.errors import RefusedError
from lounge.realtime import process
from lounge.realtime.messages import Disconnect
from lounge.tables import seating
from lounge.tables.models import RulePreset, Table

STYLESHEET = "css/home-tables.css"
USUAL_SIZE = 4
REMEMBERED = ("preset_id", "size", "house_rules", "house_level", "local_words")


def place(apartment: Apartment, slug: str) -> Apartment:
    """Put out a table that the owner has bought. A game in play just changes its cloth."""
    with apartments.changing(apartment) as apartment:
        item = next((item for item in coins.owned(apartment.owner) if item.slug == slug), None)
        if item is None:
            raise RefusedError(_("You do not own that table."))
        apartment.furniture = item
        if apartment.table is None or apartment.table.closed_at:
            renew_table(apartment)
        Table.objects.filter(pk=apartment.table_id or 0).touch(why_cleared="")
    return apartment


def pack_away(apartment: Apartment) -> None:
    with apartments.changing(apartment) as apartment:
        if table := apartment.table:
            if table.in_play:
                raise RefusedError(_("A game is on. Pack the table away when it is over."))
            with seating.changing(table) as table:
                for seat in table.seats.filter(ready=True).exclude(user=apartment.owner_id):
                    tell(seat.user_id, PackedAway(apartment, apartment.owner))
                seating.clear(table, "", close=False)
            disconnect_viewers(table)
        apartment.furniture = None


def renew_table(apartment: Apartment) -> None:
    """Give an apartment that is `changing` a table with a new code and the same house rules."""
    if old := apartment.table:
        rules = {field: getattr(old, field) for field in REMEMBERED}
        retire(old)
    elif preset := RulePreset.objects.offered().first():
        rules = {"preset": preset, "size": min(USUAL_SIZE, preset.rules.max_players)}
    else:
        raise RefusedError(_("No rule set is on offer just now."))
    owner = apartment.owner
    apartment.table = Table.objects.create(
        kind=HomeTable.KIND, owner=owner, name=table_name(owner), **rules
    )
    HomeTable.objects.create(table=apartment.table, apartment=apartment)


def retire(table: Table) -> None:
    """Close a table, but not on a game in play: `close_if_done` sees to that one later."""
    with seating.changing(table) as table:
        if table.in_play:
            table.seats.filter(ready=True).delete()
        else:
            seating.clear(table, Table.Cleared.RETIRED, close=True)
    disconnect_viewers(table)


def close_if_done(retired: Table) -> None:
    if not (retired.closed_at or retired.in_play or retired.seats.exists()):
        retire(retired)


def disconnect_viewers(table: Table) -> None:
    process.publish_on_commit(table.topic, Disconnect())


def table_name(owner: User) -> str:
    return f"{owner.name:.50}’s table"
