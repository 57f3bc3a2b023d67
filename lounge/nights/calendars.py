"""How long a night lasts, and its entry in a calendar (RFC 5545)."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta

from lounge.nights.models import Night
from lounge.nights.progress import BREAK

# A round is as long as its slowest table. With Tender that takes about 50 moves, reckoned at 5 s
# each. Where the market is reshuffled, some table usually plays to the limit.
TENDER_ROUND = timedelta(seconds=250)
DEALS_IN_THE_FINAL = 3
LONGEST_LINE = 75


def minutes(night: Night) -> int:
    """An estimate, to the nearest five."""
    tender = night.rules.empty_market == "tender"
    deal = min(TENDER_ROUND, night.time_limit) if tender else night.time_limit
    # The final has one table, and fewer players at each deal.
    length = night.rounds * (deal + BREAK) + DEALS_IN_THE_FINAL * deal * 2 / 3
    return max(1, round(length / timedelta(minutes=5))) * 5


def event(night: Night, starts_at: datetime, link: str) -> str:
    about = f"A Whot night: {night.rules_name}. Open this link when it starts: {link}"
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Whot Lounge//Nights//EN",
        "BEGIN:VEVENT",
        f"UID:night-{night.code}@whot-lounge",
        f"DTSTAMP:{_time(night.made_at)}",
        f"DTSTART:{_time(starts_at)}",
        f"DTEND:{_time(starts_at + timedelta(minutes=minutes(night)))}",
        f"SUMMARY:{_text(night.name)}",
        f"DESCRIPTION:{_text(about)}",
        f"URL:{link}",
        f"STATUS:{'CANCELLED' if night.stage == Night.Stage.CANCELLED else 'CONFIRMED'}",
        "BEGIN:VALARM",
        "ACTION:DISPLAY",
        f"DESCRIPTION:{_text(night.name)}",
        "TRIGGER:-PT10M",
        "END:VALARM",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _time(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", " ".join(text.split()))


def _folded(line: str) -> str:
    """The limit is in bytes, and no character may be split."""
    parts = [""]
    for char in line:
        if len((parts[-1] + char).encode()) > LONGEST_LINE:
            parts.append(" ")
        parts[-1] += char
    return "\r\n".join(parts)
