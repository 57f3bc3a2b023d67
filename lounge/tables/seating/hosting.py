"""What a host may do: remove a player, let them back, and set the rules."""

from __future__ import annotations

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.tables.kinds import kind_of
from lounge.tables.models import RulePreset, Table
from lounge.tables.notices import LetBackIn, Removed
from lounge.tables.seating.changes import changing
from lounge.tables.seating.seats import CLOSED, check_size, free, resize
from whot import Rules


def remove(table: Table, host: User, number: int, shown: str = "") -> None:
    """Remove and bar the person in a seat. `shown` is the user id that the host's page showed."""
    with changing(table) as table:
        if table.host_id != host.pk or not kind_of(table).has_host:
            raise RefusedError(_("Only the host can remove a player"))
        if shown in map(str, table.barred.values_list("pk", flat=True)):
            return
        seat = table.seats.filter(number=number).exclude(user=host).first()
        if seat is None:
            raise RefusedError(_("There is nobody to remove from that seat"))
        if shown and shown != str(seat.user_id):
            raise RefusedError(_("Somebody else has that seat now, so nobody was removed"))
        if table.in_play and not seat.ready:
            raise RefusedError(_("Nobody can be removed once the cards are dealt"))
        table.barred.add(seat.user_id)
        table.host_active_at, table.touched = timezone.now(), table.version + 1
        free(table, table.seats.filter(pk=seat.pk))
        notices.tell(seat.user_id, Removed(table, host))


def let_back(table: Table, host: User, user_id: int, *, tell: bool = True) -> None:
    """Undo a removal. Only the host or the table's owner may."""
    with changing(table) as table:
        if not table.barred.filter(pk=user_id).exists():
            return
        if host.pk not in (table.host_id, table.owner_id):
            raise RefusedError(_("The host removed them, so only the host can let them back in"))
        table.barred.remove(user_id)
        table.touched = table.version + 1
        if tell:
            notices.tell(user_id, LetBackIn(table, host))
        else:
            notices.withdraw(user_id, Removed, table)


def set_rules(
    table: Table,
    user: User,
    preset: RulePreset,
    rules: Rules,
    size: int,
    house_level: str,
    local_words: bool = False,
) -> None:
    with changing(table, by=user) as table:
        if table.closed_at:
            raise RefusedError(CLOSED)
        if not table.lets_set_rules(user.pk):
            raise RefusedError(_("You cannot change the rules at this table"))
        if table.in_play:
            raise RefusedError(_("The rules cannot change once the cards are dealt"))
        check_size(rules, size)
        resize(table, size)
        table.preset = preset
        table.house_rules = rules.changes_from(table.usual_rules)
        table.house_level, table.local_words = house_level, local_words
        table.rules_changed_at = table.host_active_at = timezone.now()
        table.deal_at = None
