"""The check, for benchmarks and fault tests, that the people in them really played.

The clock and the house finish any game, so one in which nobody moves still looks like a success.
"""

from django.db import connection

from lounge.tables.values.entries import TABLE_EVENTS, By, TableEvent

# A round that is counted as it stands was ended for everyone in it.
_NOT_PLAY = ", ".join(f"'{one}'" for one in TABLE_EVENTS - {TableEvent.COUNT})
_MOVES = f"""
    SELECT t.code, CASE WHEN u.is_guest AND u.nickname != '' THEN u.nickname ELSE u.username END,
    m."by", count(*) FROM tables_move m
    JOIN tables_player p ON p.game_id = m.game_id AND p.seat = COALESCE(m.seat, p.seat)
    JOIN tables_game g ON g.id = m.game_id JOIN tables_table t ON t.id = g.table_id
    LEFT JOIN accounts_user u ON u.id = p.user_id
    WHERE p.house_id IS NULL AND m."move" NOT IN ({_NOT_PLAY}) AND g.id > {{after}}
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
"""


def check_people_played(rows, *, after=0, idle=(), at_least=1):
    """Fail if anyone was played for, or too few moves were made. Gives the number made.

    `rows` runs SQL. `after` is a `last_game`, and `idle` has the people, by the name that they
    typed, or the tables, by their code, that are meant not to play.
    """
    return check_moves(rows(_MOVES.format(after=after)), idle=idle, at_least=at_least)


def check_moves(tally, *, idle=(), at_least=1):
    """The same, from a `(table, name, made by, how many)` for the moves of people's seats."""
    made, stood_in = 0, []
    for table, name, by, count in tally:
        if table in idle or name in idle:
            continue
        if by == By.PERSON:
            made += count
        else:
            stood_in.append(f"the {by} made {count} for {name} at {table}")
    assert not stood_in, f"people made {made} moves, but {', '.join(stood_in[:10])}"
    assert made >= at_least, f"people made {made} moves, and should have made {at_least} or more"
    return made


def last_game(rows):
    return rows("SELECT COALESCE(max(id), 0) FROM tables_game")[0][0]


def own_rows(query):
    """`rows` for this process's own database."""
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall()
