import csv
import io
from datetime import date

import pytest

from lounge.lib.spreadsheets import csv_response


def cells(*row):
    answer = csv_response("board.csv", ["name"], [row])
    assert answer["Content-Disposition"] == 'attachment; filename="board.csv"'
    assert answer.content.startswith(b"\xef\xbb\xbfname\r\n")
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"), newline="")))[1]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+234", "-Ada", "@Ada", "\t=1", " =1", "＝1", "007", "1-2", "1e5", "True", "May 5"],
)
def test_what_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert cells(name) == [f"'{name}"]


@pytest.mark.parametrize("name", ["Adébáyọ̀", "May", "Guest 4821", 'Ada, "the" first', "a\n=1"])
def test_other_names_are_left_alone(name):
    assert cells(name) == [name]


def test_numbers_and_dates_stay_numbers_and_dates():
    assert cells(-3, date(2026, 3, 10), None, "") == ["-3", "2026-03-10", "", ""]
