"""Seating and dealing a round, or the final."""

from __future__ import annotations

import random
from collections import defaultdict

from accounts.models import User
from lounge.nights import asking, attendance, pairing, standings
from lounge.nights.changes import send_pages
from lounge.nights.models import Fixture, Night, Score
from lounge.nights.standings import Row
from lounge.tables import seating
from lounge.tables.models import Table

FINALISTS = 4


def available(night: Night) -> set[int]:
    """The entrants who could be seated now: present, and at no other table."""
    busy = attendance.seats_elsewhere(night).values("user")
    return set(attendance.present(night).exclude(user__in=busy).values_list("pk", flat=True))


def deal(night: Night, entrant_ids: set[int]) -> None:
    """Seat these entrants, two or more, for the next round of a night that is `changing`."""
    rows = [row for row in standings.read(night) if row.entrant_id in entrant_ids]
    asking.ask(night)
    night.round, night.stage = night.round + 1, Night.Stage.PLAYING
    night.due_at, night.paused = None, False
    parties = [rows[:FINALISTS]] if night.in_final else _paired(night, rows)
    users = {one.pk: one.user for one in night.entrants.select_related("user") if one.user}
    tables = []
    for number, party in enumerate(parties, 1):
        random.shuffle(party)
        tables.append(_arrange(night, number, [users[row.entrant_id] for row in party]))
    asking.withdraw(night, [row.user_id for row in rows])
    fixtures = Fixture.objects.bulk_create(
        Fixture(night=night, round=night.round, number=number, game=table.game)
        for number, table in enumerate(tables, 1)
    )
    Score.objects.bulk_create(
        Score(fixture=fixture, entrant_id=row.entrant_id, seat=seat)
        for fixture, party in zip(fixtures, parties, strict=True)
        for seat, row in enumerate(party)
    )


def _arrange(night: Night, number: int, people: list[User]) -> Table:
    rules, name = night.rules, f"Round {night.round}, table {number}"
    terms = {"time_limit": int(night.time_limit.total_seconds()), "rules_name": night.rules_name}
    if night.in_final:
        rules, name = rules.but(match="elimination"), "The final"
        terms["rules_name"] = f"{night.rules_name}, by elimination"
    table = seating.arrange(
        people, night.preset, rules=rules, terms=terms, name=name, rated=night.rated
    )
    for person in people:
        send_pages(person.pk, table.get_absolute_url())
    return table


def _paired(night: Night, rows: list[Row]) -> list[list[Row]]:
    # Lots decide between those who are level, as everybody is in the first round.
    rows = sorted(rows, key=lambda row: (row.place, random.random()))
    earlier = defaultdict(list)
    seated = Score.objects.filter(fixture__night=night)
    for fixture_id, entrant_id in seated.values_list("fixture", "entrant"):
        earlier[fixture_id].append(entrant_id)
    by_id = {row.entrant_id: row for row in rows}
    return [[by_id[pk] for pk in table] for table in pairing.pair(list(by_id), earlier.values())]
