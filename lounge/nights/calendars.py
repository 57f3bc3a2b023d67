"""How long a night lasts, and its entry in a calendar (RFC 5545)."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from lounge.lib.phrases import stored
from lounge.nights.models import Night
from lounge.nights.progress import BREAK

# A round is as long as its slowest table. With Tender that takes about 50 moves, reckoned at 5 s
# each. Where the market is reshuffled, some table usually plays to the limit.
TENDER_ROUND = timedelta(seconds=250)
DEALS_IN_THE_FINAL = 3
REMINDER_BEFORE = timedelta(minutes=10)


def minutes(night: Night) -> int:
    """An estimate, to the nearest five."""
    tender = night.rules.empty_market == "tender"
    deal = min(TENDER_ROUND, night.time_limit) if tender else night.time_limit
    # The final has one table, and fewer players at each deal.
    length = night.rounds * (deal + BREAK) + DEALS_IN_THE_FINAL * deal * 2 / 3
    return max(1, round(length / timedelta(minutes=5))) * 5


def entry(night: Night, starts_at: datetime, link: str, uid: str = "") -> Event:
    start = starts_at.astimezone(UTC)
    about = _("A Whot night: %(rules)s. Open this link when it starts: %(link)s")
    reminder = Alarm()
    reminder.add("action", "DISPLAY")
    reminder.add("description", night.name)
    reminder.add("trigger", -REMINDER_BEFORE)

    entry = Event()
    entry.add("uid", f"night-{uid or night.code}@whot-lounge")
    entry.add("sequence", night.revision)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    entry.add("dtend", start + timedelta(minutes=minutes(night)))
    entry.add("summary", night.name)
    entry.add("description", about % {"rules": stored(night.rules_name), "link": link})
    entry.add("url", link)
    entry.add("status", "CANCELLED" if night.phase == Night.Phase.CANCELLED else "CONFIRMED")
    entry.add_component(reminder)
    return entry


def file(entries: Iterable[Event], name: str = "") -> bytes:
    """A calendar that is subscribed to has a `name`."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Whot Lounge//Nights//EN")
    if name:
        calendar.add("x-wr-calname", name)
    for one in entries:
        calendar.add_component(one)
    return bytes(calendar.to_ical())
