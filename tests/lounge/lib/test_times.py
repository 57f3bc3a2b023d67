from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.timezone import localdate, override
from hypothesis import given
from hypothesis import strategies as st

from lounge.lib import times

LAGOS = ZoneInfo("Africa/Lagos")
CLOCKS = {
    time(20, 30): [
        *("20:30", "20.30", "20,30", "20h30", "20 30", "2030", "2030hrs", "20:30:00", "２０：３０"),
        *("8:30pm", "8.30 PM", "8:30\u202fp.m.", "830pm", "08:30pm", "20:30pm"),
    ],
    time(20): ["8pm", "8 P.M.", "20", "20h"],
    time(8, 30): ["08:30", "0830", "8.30am"],
    time(10, 15): ["10:15", "10.15"],
    time(12): ["12pm", "12:00", "noon", "12 noon"],
    time(0, 5): ["12:05am", "00:05", "0:05"],
}
DAYS = [
    *("2027-03-25", "2027/3/25", "2027.03.25", "2027–03–25", "20270325", "2027 03 25"),
    *("25/03/2027", "25.3.2027", "3/25/2027", "25-Mar-2027", "25 MARCH 2027", "25mar2027"),
    *("25th of March, 2027", "March 25, 2027", "Thu 25 Mar 2027", "Thursday, 25 March 2027"),
]


def test_every_way_of_writing_a_day_and_a_time_gives_the_same_moment():
    day = date(2027, 3, 25)
    for written in DAYS:
        assert times.read_day(written) == day, written
        for at, clocks in CLOCKS.items():
            for clock in clocks:
                assert times.read_time(clock) == at, clock
                for typed in f"{written} {clock}", f" {written}, at {clock} WAT":
                    assert times.read_moment(typed) == datetime.combine(day, at, LAGOS), typed


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("20.30", 0),
        ("8:30pm", 0),
        ("Today 20:30", 0),
        ("tomorrow 8.30pm", 1),
        ("20:30 tomorrow", 1),
    ],
)
def test_a_time_alone_is_todays(typed, days):
    day = localdate() + timedelta(days)
    assert times.read_moment(typed) == datetime.combine(day, time(20, 30), LAGOS)


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-03-25T20:00", "2027-03-25T19:00Z", "20270325T190000Z", "2027-03-25 19:00 GMT"),
        *("2027-03-25 14:00-05:00", "2027-03-25T21:00:00.000+0200", "2027-03-25 8pm UTC+1"),
        *("8pm on 25 March 2027", "20.00 2027-03-25"),
    ],
)
def test_an_offset_is_honoured(typed):
    assert times.read_moment(typed) == datetime(2027, 3, 25, 19, tzinfo=UTC)


@given(st.dates(date(2000, 1, 1), date(2999, 1, 1)), st.times(), st.integers(-48, 56))
def test_what_a_program_writes_is_read_exactly(day, at, quarters):
    moment = datetime.combine(day, at, timezone(timedelta(minutes=15 * quarters)))
    assert times.read_moment(moment.isoformat()) == times.read_moment(str(moment)) == moment


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2027-03-25", "a date and a time"),
        ("2027", "a date and a time"),
        ("25 March 8pm", "a date and a time"),
        ("2027-03-25 20.5", "a date and a time"),
        ("2027-03-25 20:00 EST", "a date and a time"),
        ("2027-03-25 8", "8:00am or 8:00pm"),
        ("2027-03-25 8.30", "8:30am or 8:30pm"),
        ("2027-03-25 11", "11:00am or 11:00pm"),
        ("2027-03-25 midnight", "start that day or end it"),
        ("2027-03-25 24:00", "no such time"),
        ("2027-03-25 20:60", "no such time"),
        ("2027-03-25 20am", "no such time"),
        ("2027-03-25 20:00-22:00", "one time"),
        ("2027-03-25 09:00-11:00", "one time"),
        ("2027-03-25 8pm - 10", "one time"),
        ("03/04/2027 20:00", "3 April or 4 March"),
        ("2027-02-30 20:00", "no such day"),
        ("Friday 25 March 2027 8pm", "is a Thursday"),
        ("0001-01-01 00:00", "the year"),
        ("2027-03-25 " + "1" * 100, "too long"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        times.read_moment(typed)


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("20h30", "20:30"),
        ("20 h", "20:00"),
        ("demain 20h", "tomorrow 8pm"),
        ("Aujourd'hui à 20 h 30", "today 20:30"),
        ("demain a midi", "tomorrow noon"),
        ("le 12 mars 2027 à 20 heures 30", "on 12 March 2027 at 8:30pm"),
        ("dimanche 1er août 2027, 20h", "1 August 2027 8pm"),
        ("ven. 12 fevr. 2027 20:00", "12 February 2027 8pm"),
        ("mar. 9 mars 2027 20:00", "9 March 2027 8pm"),
        ("mar. 9 2027 20h", "Mar 9 2027 8pm"),
        ("12 Mar 2027 8 a.m.", "12 March 2027 08:00"),
    ],
)
def test_a_reader_types_in_their_own_language(french, english):
    meant = times.read_moment(english)
    with translation.override("fr"):
        assert times.read_moment(french) == times.read_moment(english) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("12 mars 20h", "12 mars 2027"),
        ("12 jui 2027 20h", "12 mars 2027"),
        ("demain 8h", "le matin ou le soir"),
        ("demain minuit", "Minuit"),
        ("mardi 12 mars 2027 20h", "vendredi"),
    ],
)
def test_what_is_unclear_in_french_is_refused_with_the_cause(typed, cause):
    with translation.override("fr"), pytest.raises(ValidationError, match=cause):
        times.read_moment(typed)


@pytest.mark.parametrize("day", ["2027-03-28", "2027-10-31"])
def test_a_time_that_the_clocks_skip_or_repeat_is_refused(day):
    with override("Europe/London"), pytest.raises(ValidationError, match="clocks change"):
        times.read_moment(f"{day} 01:30")


@pytest.mark.parametrize("typed", ["90", "90 min", "90 Minutes", "1.5 hours", "1h 30m", "01:30:00"])
def test_a_length(typed):
    assert times.read_length(typed) == timedelta(minutes=90)


@pytest.mark.parametrize("typed", ["1:00", "-5", "ten", "1h 30", "9" * 40])
def test_an_unclear_length_is_refused(typed):
    with pytest.raises(ValidationError, match="number of minutes"):
        times.read_length(typed)


PIECES = ["2027", "0001", "9999", "03", "8", "٣", "²", "mar", "fri", "pm", "today", *"-+:./ Tzh\0"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_anything_is_either_read_or_refused(typed):
    readers = {times.read_moment: datetime, times.read_day: date, times.read_length: timedelta}
    for read, kind in readers.items():
        with suppress(ValidationError):
            assert isinstance(read(typed), kind)
