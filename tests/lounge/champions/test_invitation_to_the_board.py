from tests.support.homes import client_of, get
from tests.support.results import regular, result
from tests.support.solo import lose, win
from tests.support.tables import dealt_table

LINE = "Beat a person to get on today’s board."


def asides(viewer, table):
    return [
        one.get_text() for one in get(client_of(viewer), table.get_absolute_url()).all(".aside")
    ]


def test_only_a_winner_against_the_house_who_is_not_on_the_board_is_invited(lounge_db):
    winner, loser, champion = regular(), regular(), regular()
    result(champion, regular())
    tables = {person: dealt_table(person) for person in (winner, loser, champion)}
    for person, table in tables.items():
        (lose if person == loser else win)(table)
    assert [asides(person, table) for person, table in tables.items()] == [[LINE], [], []]
    assert asides(loser, tables[winner]) == []
