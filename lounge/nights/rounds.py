"""Seating and dealing a round, or the final."""

import random
from collections import defaultdict

from accounts import notices
from lounge.nights import attendance, pairing, reminders, standings
from lounge.nights.changes import send_pages
from lounge.nights.kinds import kind_of
from lounge.nights.models import FINALISTS, Night, RoundGame, Score
from lounge.nights.notices import MissedRound, StartingSoon
from lounge.nights.standings import Row
from lounge.tables import seating
from lounge.tables.models import Table


def available(night: Night) -> set[int]:
    """The entrants who could be seated now: present, and at no other table.

    The final is only for those who have played a round.
    """
    kind_of(night).gather()
    busy = attendance.seats_elsewhere(night).values("user")
    free = attendance.present(night).exclude(user__in=busy)
    if night.final_is_next:
        free = free.filter(scores__isnull=False)
    return set(free.values_list("pk", flat=True))


def deal(night: Night, entrant_ids: set[int]) -> None:
    """Seat these entrants, two or more, for the next round. Call it inside `changing`."""
    everyone = standings.read(night)
    rows = [row for row in everyone if row.entrant_id in entrant_ids]
    reminders.send(night)
    night.round, night.phase = night.round + 1, Night.Phase.PLAYING
    night.due_at, night.paused = None, False
    parties = [rows[:FINALISTS]] if night.in_final else _paired(night, rows)
    for party in parties:
        random.shuffle(party)
    RoundGame.objects.bulk_create(
        RoundGame(night=night, round=night.round, number=number, game=table.game)
        for number, table in enumerate(_seat(night, parties), 1)
    )
    round_games = night.round_games.filter(round=night.round).order_by("number")
    Score.objects.bulk_create(
        Score(round_game=round_game, entrant_id=row.entrant_id, seat=seat)
        for round_game, party in zip(round_games, parties, strict=True)
        for seat, row in enumerate(party)
    )
    reminders.accept(night, [row.user_id for row in rows])
    _tell_the_missing(night, everyone, entrant_ids)


def _tell_the_missing(night: Night, rows: list[Row], seated: set[int]) -> None:
    """Somebody who is away for several rounds is told only of the first."""
    notices.withdraw_from_all(StartingSoon, night)
    back = [row.user_id for row in rows if row.entrant_id in seated]
    notices.withdraw_from_all(MissedRound, night, user__in=back)
    missing = attendance.playing(night).exclude(pk__in=seated)
    if night.in_final:
        missing = missing.filter(pk__in=[row.entrant_id for row in rows[:FINALISTS] if row.place])
    else:
        # Those at another table have a reminder instead.
        missing = missing.exclude(user__in=attendance.seats_elsewhere(night).values("user"))
        if night.round > 1:
            missing = missing.filter(scores__round_game__round=night.round - 1)
    notices.tell_all(missing.values_list("user", flat=True), MissedRound(night, night.round))


def _seat(night: Night, parties: list[list[Row]]) -> list[Table]:
    users = {one.pk: one.user for one in night.entrants.select_related("user") if one.user}
    named = [
        (_table_name(night, number), [users[row.entrant_id] for row in party])
        for number, party in enumerate(parties, 1)
    ]
    rules, rules_name = night.rules, night.rules_name
    if night.in_final:
        rules, rules_name = rules.but(match="elimination"), f"{rules_name}, by elimination"
    terms = {"time_limit": int(night.time_limit.total_seconds()), "rules_name": rules_name}
    tables = seating.seat_parties(
        kind_of(night).table_kind,
        named,
        night.preset,
        rules=rules,
        terms=terms,
        rated=night.rated,
        local_words=night.local_words,
    )
    for table, (_, people) in zip(tables, named, strict=True):
        for person in people:
            send_pages(person.pk, table.get_absolute_url())
    return tables


def _table_name(night: Night, number: int) -> str:
    return "The final" if night.in_final else f"Round {night.round}, table {number}"


def _paired(night: Night, rows: list[Row]) -> list[list[Row]]:
    # Ties are broken at random. In the first round everybody is tied.
    rows = sorted(rows, key=lambda row: (not row.place, row.place, random.random()))
    earlier = defaultdict(list)
    seated = Score.objects.filter(round_game__night=night)
    for round_game_id, entrant_id in seated.values_list("round_game", "entrant"):
        earlier[round_game_id].append(entrant_id)
    by_id = {row.entrant_id: row for row in rows}
    return [[by_id[pk] for pk in table] for table in pairing.pair(list(by_id), earlier.values())]
