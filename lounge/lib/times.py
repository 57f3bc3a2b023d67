"""Days, times and lengths of time as people type them. What could mean two things is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from django.core.exceptions import ValidationError
from django.utils.dateformat import format as format_date
from django.utils.dates import MONTHS, WEEKDAYS
from django.utils.timezone import get_current_timezone, localdate
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from lounge.lib import text

LONGEST = 100
# Near year 1 or 9999, changing the time zone overflows.
YEARS = range(2000, 3000)
FARTHEST_OFFSET = timedelta(hours=14)

_GIVE_A_DAY = gettext_lazy("Give a date, such as 2027-03-12 or 12 March 2027.")
_GIVE_A_TIME = gettext_lazy("Give a time, such as 20:30 or 8:30pm.")
_GIVE_BOTH = gettext_lazy("Give a date and a time, such as 2027-03-12 20:00 or 12 March 2027 8pm.")
_GIVE_A_LENGTH = gettext_lazy("Give a number of minutes, such as 10.")

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1}
# What each English word is in the reader's language.
_WORDS = {
    **dict(zip(_MONTHS, MONTHS.values(), strict=True)),
    **dict(zip(_WEEKDAYS, WEEKDAYS.values(), strict=True)),
    "yesterday": pgettext_lazy("one word, typed in a date", "yesterday"),
    "today": pgettext_lazy("one word, typed in a date", "today"),
    "tomorrow": pgettext_lazy("one word, typed in a date", "tomorrow"),
    "on": pgettext_lazy("one word, typed before a date", "on"),
    "st": pgettext_lazy("typed after the 1 of 1st March", "st"),
    "at": pgettext_lazy("one word, typed before a time", "at"),
    "hours": pgettext_lazy("one word, typed in a time", "hours"),
    "noon": pgettext_lazy("one word, typed in a time", "noon"),
    "midnight": pgettext_lazy("one word, typed in a time", "midnight"),
}
# A whole word, but not the first letter of "a.m.".
_WORD = re.compile(r"[^\W\d]+(?![^\W\d]|\.? ?m\b)")
# People write 20:30pm, too.
_HOURS = {None: range(24), "a": range(13), "p": range(1, 24)}
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}

_WEEKDAY = r"(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)[., ]+)?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)"
_YEAR, _GAP = r"(?P<year>\d{4})", r"[-/., ]+"
_DATES = [
    re.compile(rf"(?<![\w:]){_WEEKDAY}{pattern}(?![\d:])")
    for pattern in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"{_DAY}(?: of |{_GAP})?{_MONTH}(?:{_GAP})?{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}{_GAP}{_YEAR}",
        rf"^{_YEAR} ?(?P<month>\d\d) ?(?P<day>\d\d)",
        rf"(?P<one>\d\d?)(?P<gap>[-/. ])(?P<other>\d\d?)(?P=gap){_YEAR}",
        rf"(?P<ahead>{'|'.join(_DAYS_AHEAD)})",
    )
]
_CLOCK = re.compile(
    r"""(?P<hour>\d\d?)
    (?: (?P<gap>[:.,;\ ]? | \ ?h(?:ours)?\ ?) (?P<minute>\d\d)
        (?: (?P=gap) (?P<second>\d\d) (?:[.,](?P<fraction>\d{1,9}))? )? )?
    \ ? (?: (?P<half>[ap])\.?\ ?m\.? | h | hrs? | hours )?""",
    re.VERBOSE,
)
_OFFSET = re.compile(r" ?(?:z|utc|gmt|(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?([0-5]\d))?)$")
_PART = re.compile(
    r"(\d{1,6}(?:\.\d{1,6})?) ?(h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?) ?"
)


def read_day(typed: str) -> date:
    day, rest = _take_day(_in_english(typed))
    if day is None or rest not in ("", "on"):
        raise ValidationError(_GIVE_A_DAY)
    return day


def read_time(typed: str) -> time:
    return _time(_in_english(typed), _GIVE_A_TIME)


def read_moment(typed: str) -> datetime:
    """In the current zone, unless it gives an offset. A time with no day is today's."""
    day, rest = _take_day(_in_english(typed))
    # Digits alone may as well be a year or a day of the month.
    if not rest or (day is None and rest.isdecimal()):
        raise ValidationError(_GIVE_BOTH)
    rest = re.sub(r"^(?:on +)?(?:(?:at|by|@) ?)?| on$", "", rest)
    zone, rest = _take_offset(rest)
    day = day or localdate()
    # The site prints a name such as WAT after its times, and people paste them.
    zone_name = datetime.combine(day, time(12), get_current_timezone()).tzname() or ""
    rest = rest.removeprefix("t").removesuffix(f" {zone_name.lower()}")
    return combine(day, _time(rest, _GIVE_BOTH), zone)


def combine(day: date, at: time, zone: tzinfo | None = None) -> datetime:
    if day.year not in YEARS:
        raise ValidationError(_("Check the year."))
    moment = datetime.combine(day, at, zone or get_current_timezone())
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise ValidationError(
            _(
                "The clocks change then in %(zone)s, so %(time)s comes twice or not at all. "
                "Choose another time."
            )
            % {"zone": moment.tzinfo, "time": f"{at:%H:%M}"}
        )
    return moment


def read_length(typed: str) -> timedelta:
    """A number alone is minutes."""
    plain = _plain(typed)
    if re.fullmatch(r"\d+:\d\d", plain):
        unclear = _("%(typed)s could be hours or minutes.") % {"typed": plain}
        raise ValidationError(f"{unclear} {_GIVE_A_LENGTH}")
    plain = re.sub(r"^(\d+):([0-5]\d):([0-5]\d)$", r"\1h\2m\3s", plain)
    plain = re.sub(r"^[\d.]+$", r"\g<0>m", plain)
    if not plain or _PART.sub("", plain):
        raise ValidationError(_GIVE_A_LENGTH)
    parts = _PART.findall(plain)
    return timedelta(seconds=sum(float(count) * _SECONDS_IN[unit[0]] for count, unit in parts))


def _plain(typed: str) -> str:
    if len(typed) > LONGEST:
        raise ValidationError(_("That is too long for a date or a time."))
    return re.sub("[‐–—−]", "-", unicodedata.normalize("NFKC", text.clean(typed)).lower())


def _in_english(typed: str) -> str:
    """Words of the reader's language, whole or cut short, become English. English stays."""
    meanings = {_unaccented(str(own)): english for english, own in _WORDS.items()}

    def translated(found: re.Match[str]) -> str:
        word = found[0]
        if any(english.startswith(word) for english in (*_MONTHS, *_WEEKDAYS)) and len(word) > 2:
            return word
        begun = [english for own, english in meanings.items() if own.startswith(word)]
        return meanings.get(word) or (begun[0] if len(begun) == 1 and len(word) > 2 else word)

    plain = _unaccented(_plain(typed))
    if first := re.match(r"[a-z]{3,}", plain):
        # Before a whole date it is a weekday: "mar." is then Tuesday in French, and not March.
        rest = _WORD.sub(translated, plain[first.end() :])
        for own, english in meanings.items():
            is_weekday = english in _WEEKDAYS and own.startswith(first[0])
            if is_weekday and any(pattern.search(rest) for pattern in _DATES):
                return english + rest
    return _WORD.sub(translated, plain)


def _unaccented(words: str) -> str:
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", words.lower()))


def _take_day(plain: str) -> tuple[date | None, str]:
    """The day that is written somewhere in this, and what is left."""
    found = next(filter(None, (pattern.search(plain) for pattern in _DATES)), None)
    if found is None:
        return None, plain
    day = _day(found.groupdict())
    if found["weekday"] and not _WEEKDAYS[day.weekday()].startswith(found["weekday"]):
        raise ValidationError(
            _("%(date)s is a %(weekday)s. Check the date.")
            % {"date": format_date(day, "j F Y"), "weekday": format_date(day, "l")}
        )
    return day, f"{plain[: found.start()]} {plain[found.end() :]}".strip(" ,.")


def _day(parts: dict[str, str]) -> date:
    if "ahead" in parts:
        return localdate() + timedelta(days=_DAYS_AHEAD[parts["ahead"]])
    if "one" in parts:
        orders = [(parts["one"], parts["other"]), (parts["other"], parts["one"])]
    else:
        named = (str(n) for n, name in enumerate(_MONTHS, 1) if name.startswith(parts["month"]))
        orders = [(parts["day"], next(named, parts["month"]))]
    readings = []
    for day, month in orders:
        with suppress(ValueError):
            readings.append(date(int(parts["year"]), int(month), int(day)))
    if not readings:
        raise ValidationError(_("There is no such day. Check the date."))
    first, last = readings[0], readings[-1]
    if first != last:
        raise ValidationError(
            _("That could be %(first)s or %(last)s. Name the month.")
            % {"first": format_date(first, "j F"), "last": format_date(last, "j F")}
        )
    return first


def _take_offset(plain: str) -> tuple[tzinfo | None, str]:
    found = _OFFSET.search(plain)
    if found is None:
        return None, plain
    rest, (sign, hours, minutes) = plain[: found.start()], found.groups()
    if sign is None:
        return UTC, rest
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
    # People write 09:00-11:00 and 8pm-10 for a stretch of time.
    start = re.fullmatch(r"(\d\d?)(?:[:.]\d\d)? ?([ap]m)?", rest)
    is_stretch = start and found[0].strip()[0] == "-" and (start[2] or int(start[1]) < int(hours))
    if is_stretch or offset > FARTHEST_OFFSET:
        raise ValidationError(_("Give one time, not a start and an end."))
    return timezone(offset if sign == "+" else -offset), rest


def _time(plain: str, refusal: StrOrPromise) -> time:
    if re.fullmatch(r"(?:12 ?)?(?:noon|midday)", plain):
        return time(12)
    if re.fullmatch(r"(?:12 ?)?midnight", plain):
        raise ValidationError(_("Midnight could start that day or end it. Write 00:00 or 23:59."))
    if not (found := _CLOCK.fullmatch(plain)):
        raise ValidationError(refusal)
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    half = found["half"]
    if hour not in _HOURS[half] or minute > 59 or second > 59:
        impossible = _("There is no such time.")
        raise ValidationError(f"{impossible} {_GIVE_A_TIME}")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif 0 < hour <= 12 and not (len(found["hour"]) == 2 and found["minute"]):
        said = f"{hour}:{minute:02}"
        raise ValidationError(
            _("That could be %(time)sam or %(time)spm. Say which.") % {"time": said}
        )
    return time(hour, minute, second, int((found["fraction"] or "").ljust(6, "0")[:6]))
