"""A long history, made by copying one real game in SQL without Python touching the rows."""

from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from lounge.champions.models import Win
from lounge.clubs import scoring
from lounge.clubs.models import ClubGame, ClubTable, Placing
from lounge.home.models import LedgerEntry
from lounge.reviews import history
from lounge.reviews.models import Score
from lounge.tables.models import Game, Move, Player, Table
from tests.support.clubs import make_club
from tests.support.homes import deal_at, furnished
from tests.support.people import check_people_played, own_rows
from tests.support.tables import make_user, play_out
from whot import house

GAMES_FOR_EACH_USER = 5
HOUSEHOLD = 6
CLUB = 40
# Only the keen member's games are ever replayed, so the rest keep just their first moves.
MOVES_IN_OTHER_GAMES = 10
# Copies are numbered from here, clear of the rows that were made by the real code.
FIRST = 1000


class History:
    """A keen member plays at home. A quarter of the other games share one standing table."""

    def __init__(self):
        self.household = [make_user("Chịọma"), *(make_user() for _ in range(HOUSEHOLD - 1))]
        self.keen = self.household[0]
        self.apartment = furnished(self.keen)
        self.game = play_out(deal_at(self.apartment.table, *self.household[:4]))
        check_people_played(own_rows)
        self.standing = Table.objects.filter(kind="standing").first()
        # As long ago as the admin's charts reach.
        long_ago = timezone.now() - timedelta(days=29)
        # Only prepared games may share a secret, and a copy's moves need the same shuffle.
        Game.objects.update(dealt_at=long_ago, prepared=True)
        Win.objects.update(day=long_ago.date(), at=long_ago)
        self.games = self.keen_games = 0
        self._start_club()

    def grow_to(self, games, keen_games, club_games):
        new = range(FIRST + self.games, FIRST + games)
        at_home = new[: keen_games - self.keen_games]
        elsewhere = new[len(at_home) :]
        at_standing, at_their_own = elsewhere[: len(new) // 4], elsewhere[len(new) // 4 :]
        users = range(new.start, new.start + len(new) // GAMES_FOR_EACH_USER)
        other = f"{self.household[1].pk} + (n + t.seat) % {HOUSEHOLD - 1}"
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # Checking the foreign keys would take longer than the copying.
                cursor.execute("SET LOCAL session_replication_role = replica")
            self._add_users(users)
            self._add_tables(at_their_own)
            self._add_games(at_home, self.apartment.table_id)
            self._add_games(at_standing, self.standing.pk)
            self._add_games(at_their_own, "n")
            self._seat(at_home, f"CASE t.seat WHEN n % 4 THEN {self.keen.pk} ELSE {other} END")
            self._seat(elsewhere, f"{users.start} + (n * 4 + t.seat) % {len(users)}")
            of_game = f"game_id = {self.game.pk}"
            copy(Move, at_home, of_game, game_id="n")
            copy(Move, elsewhere, f"{of_game} AND seq <= {MOVES_IN_OTHER_GAMES}", game_id="n")
            paid = f"{of_game} AND user_id = {self.keen.pk} AND reason = 'finish'"
            copy(LedgerEntry, at_home, paid, game_id="n", at="'2020-01-01 12:00:00'")
            self._count_for_club(at_their_own[: club_games - self.club.games.count()])
            self._score_newest()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [User, Table, Game]):
                cursor.execute(statement)
            # PostgreSQL does this by itself before long. Nothing does it for SQLite.
            if connection.vendor == "postgresql":
                cursor.execute("VACUUM ANALYZE")
        self.games, self.keen_games = games, keen_games

    def _score_newest(self):
        """Otherwise a profile's first visits would be timed reviewing them."""
        plays = self.keen.plays.order_by("-game_id")[: history.GAMES]
        Score.objects.bulk_create(
            Score(player=play, value=60, choices=10, house_edition=house.EDITION) for play in plays
        )

    def _start_club(self):
        """All of its games are in this month, which is the worst case for its page."""
        self.club = club = make_club(self.keen, *(make_user() for _ in range(CLUB - 1)))
        month = club.this_month
        self.totals = [club.totals.create(person=one, month=month) for one in club.people.all()]
        counted = club.games.create(game=self.game, month=month)
        for total, (place, sixths) in zip(self.totals, scoring.award(range(4)), strict=False):
            counted.placings.create(total=total, place=place, sixths=sixths)

    def _count_for_club(self, numbers):
        of_game = f"game_id = {self.game.pk}"
        ClubTable.objects.bulk_create(ClubTable(table_id=n, club=self.club) for n in numbers)
        copy(ClubGame, numbers, of_game, game_id="n")
        total = f"{self.totals[0].pk} + (n + t.place) % {CLUB}"
        copy(Placing, numbers, of_game, game_id="n", total_id=total)
        scoring.add_up(self.club, self.club.this_month, self.totals)

    def _add_users(self, numbers):
        name = "'member' || n"
        columns = dict.fromkeys(["username", "name_key", "name_skeleton", "name_outline"], name)
        copy(User, numbers, f"id = {self.keen.pk}", id="n", **columns)

    def _add_tables(self, numbers):
        closed = {"kind": "'opened'", "name": "''", "closed_at": "t.opened_at"}
        copy(Table, numbers, f"id = {self.standing.pk}", id="n", code="'T' || n", **closed)

    def _add_games(self, numbers, table):
        unique = {"id": "n", "key": "'key' || n"}
        steps = {"first_step": "t.first_step + n * 1000", "last_step": "t.last_step + n * 1000"}
        copy(Game, numbers, f"id = {self.game.pk}", table_id=table, **unique, **steps)

    def _seat(self, numbers, user):
        for model in Player, Win:
            copy(model, numbers, f"game_id = {self.game.pk}", game_id="n", user_id=user)


def copy(model, numbers, where, **changes):
    """Copy the rows `t` that meet a condition, once for each number `n`."""
    quoted = connection.ops.quote_name
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = {field.column: f"t.{quoted(field.column)}" for field in fields} | changes
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE numbers(n) AS (SELECT {numbers.start} UNION ALL "
            f"SELECT n + 1 FROM numbers WHERE n < {numbers[-1]}) "
            f"INSERT INTO {table} ({', '.join(map(quoted, columns))}) "
            f"SELECT {', '.join(map(str, columns.values()))} "
            f"FROM numbers CROSS JOIN (SELECT * FROM {table} WHERE {where} LIMIT 1000) t"
        )
