"""What this app holds about a person, for their data download."""

from __future__ import annotations

from typing import Any

from django.db.models import Count

from accounts.models import User
from lounge.desk import log
from lounge.desk.models import Note, Report
from lounge.lib.batches import in_batches


def data_for(user: User) -> dict[str, Any]:
    sent = Report.objects.filter(reporter=user)
    closed = Report.objects.filter(player=user).exclude(closed_at=None).order_by("reason")
    return {
        # Games are identified by date, because a game's key must stay secret while it is in play.
        "reports_sent": in_batches(
            sent,
            *("at", "reason", "outcome"),
            about="name_then",
            game_dealt_at="game__dealt_at",
            night_name="night__name",
            club_name="club__name",
        ),
        # Only counts of closed reports: more detail could reveal who sent one.
        "reports_about_you": dict(closed.values_list("reason").annotate(Count("pk"))),
        "staff_notes": in_batches(Note.objects.filter(player=user), "at", "text"),
        "staff_actions": [
            {"at": entry.action_time, "what": entry.get_change_message()}
            for entry in log.about(user).order_by("pk")
        ],
    }
