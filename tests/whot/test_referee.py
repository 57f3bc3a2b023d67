import io
import json

import pytest

from whot import referee

POSITION = {"hands": [["star-2", "cross-3"], ["whot"]], "pile": ["star-4"], "market": ["square-1"]}
LINE = json.dumps({"name": "Adé’s question", "position": POSITION}, ensure_ascii=False)


def ask(rules=None, moves=(), **changes):
    question = {"rules": rules or {}, "position": POSITION | changes, "moves": moves}
    return referee.answer(json.dumps(question))


def test_an_answers_position_can_be_asked_about_again():
    first = ask(moves=["0 star-2"])
    assert first["position"] == {
        "hands": [["cross-3"], ["whot"]],
        "pile": ["star-4", "star-2"],
        "market": ["square-1"],
        "turn": 1,
        "need": None,
        "pick": 2,
        "drawn": None,
        "called": [],
        "exposed": 0,
        "scores": [0, 0],
    }
    assert ask(**first["position"]) == first


def test_a_deal_follows_from_its_seed():
    one, same, other = (
        referee.answer(json.dumps({"deal": {"players": 3, "seed": seed}}))
        for seed in ("\xe9", "e\u0301", "e")
    )
    assert one == same != other
    assert list(map(len, one["position"]["hands"])) == [6, 6, 6]


@pytest.mark.parametrize(
    "move", ["star-2", "0", "0 whot", "0 star-9", "9 market", "-1 market", "٠ market", 0, None, []]
)
def test_a_malformed_move_is_refused_and_later_moves_are_not_tried(move):
    answer = ask(moves=["0 last-card", move, "0 star-2"])
    assert answer["refused"]["index"] == 1
    assert answer["position"] == ask(called=[0])["position"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"hands": [["star-9"], ["whot"]]}, "no card called 'star-9'"),
        ({"hands": [["whot"]] * 9}, "seat 2 to 8"),
        ({"hands": [["whot"], []]}, "empty hand"),
        ({"hands": ["whot", "whot"]}, "a hand must be a list"),
        ({"pile": []}, "needs a call card"),
        ({"pile": ["whot"]}, "must come with a 'need'"),
        ({"need": "star"}, "only on a Whot"),
        ({"need": ["star"]}, "need must be one of"),
        ({"pick": 2}, "No pick can be owed on star-4"),
        ({"pick": -2}, "pick must be"),
        ({"turn": 2}, "from 0 to 1"),
        ({"turn": True}, "from 0 to 1"),
        ({"called": [2]}, "from 0 to 1"),
        ({"exposed": 0}, "one card and no call"),
        ({"exposed": 1, "rules": {"last_card": "optional"}}, "unless last_card is enforced"),
        ({"drawn": "star-2"}, "only under play_from_market"),
        ({"drawn": "star-3", "rules": {"preset": "relaxed"}}, "must be in the hand"),
        ({"drawn": "cross-3", "rules": {"preset": "relaxed"}}, "does not follow"),
        ({"scores": [0]}, "one score for each hand"),
        ({"trun": 1}, "unknown key, 'trun'"),
        ({"rules": {"hand_size": 2}}, "hand_size: must be"),
        ({"rules": "street"}, "rules must be a JSON object"),
        ({"moves": "0 market"}, "moves must be a list"),
    ],
)
def test_a_position_that_cannot_be_read(changes, reason):
    assert reason in ask(**changes)["error"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"position": ', "not JSON"),
        ("[]", "must be a JSON object"),
        ("{}", "a 'position' or a 'deal'"),
        ('{"deal": {}, "position": {}}', "not both"),
        ('{"deal": {}, "deal": {}}', "given twice"),
        ('{"deal": {"players": 2}}', "has no 'seed'"),
        ('{"deal": {"players": 2, "seed": "\\ud800"}}', "seed must be text"),
        ('{"deal": {"players": 2, "seed": "Ad\ufffd"}}', "save the file as UTF-8"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "far too long", id="long"),
    ],
)
def test_a_line_that_cannot_be_read(line, reason):
    assert reason in referee.answer(line)["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows(answers, tmp_path, encoding):
    file = tmp_path / "questions.jsonl"
    file.write_bytes(f"{LINE}\r\n \r\n{LINE}".encode(encoding))
    assert answers(file) == (0, [ask(), ask()])


def test_the_lines_after_a_bad_one_are_still_answered(answers):
    status, (bad, good) = answers(stdin=b"oh \xff\x00\n" + LINE.encode())
    assert (status, list(bad), good) == (1, ["error"], ask())


def test_a_missing_file(command):
    assert command("referee", "nowhere") == (2, "", "whot: nowhere: No such file or directory\n")


def test_a_line_past_the_limit_gets_one_error(answers):
    lines = [LINE.ljust(referee.LONGEST_LINE + more) for more in (0, 1, 2_500_000)]
    too_long = {"error": "This line is too long (over 1,000,000 characters)"}
    given = "\n".join([*lines, LINE, lines[-1]]).encode()
    assert answers(stdin=given) == (1, [ask(), too_long, too_long, ask(), too_long])


def test_a_long_line_is_refused_before_the_rest_of_it_is_read():
    questions = io.StringIO("x" * 3 * referee.LONGEST_LINE)
    assert "too long" in next(referee.answers(questions))["error"]
    assert questions.tell() == referee.LONGEST_LINE + 1


@pytest.mark.parametrize("words", ["arena easy easy", "playouts", "scores"])
def test_no_command_lays_a_table_for_more_players_than_the_rules_seat(command, words):
    status, _, error = command(*words.split(), "--players", 10**18)
    assert (status, "these rules seat 2 to" in error) == (2, True)
