"""The arena, run as a student runs it: from a folder that holds only their own files."""

import os
import re
import shlex
import signal
import subprocess
import sys
from math import isnan
from pathlib import Path

import pytest

from whot import PRESETS, Game
from whot.house import arena

ROOT = Path(__file__).parents[2]
ENGINE = (ROOT / "docs/developers/engine.md").read_text(encoding="utf-8")
FILES = {
    "bots.py": """
import os, random, signal, sys
from whot import house

TASTE = random.random()
log = open(f"{os.getpid()}.log", "w")

def by_chance(view):
    print("thinking")
    os.write(1, b"aloud\\n")
    log.write("moved")
    texts = list({str(move) for move in view.legal_moves if move.card})
    return random.choice(texts) if texts and random.random() < TASTE else house.choose(view)

def sometimes(view):
    return view.hand[99] if len(view.hand) > 14 else house.choose(view)

def stuck(view):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    print(os.getpid())
    signal.pause()

def asks(view):
    return input()

def nothing(view): return None
def zero(view): return 0
def card(view): return view.hand[0]
def misspelt(view): return "Circle 7"
def passes(view): return "pass"
def out_of_turn(view): return "market"
def exits(view): sys.exit(0)
def dies(view): os._exit(0)
""",
    "needy.py": "import no_such_library",
    "broken.py": "def choose(view)",
    "quits.py": "raise SystemExit",
}


@pytest.fixture
def start(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    # -P keeps the folder off the path, as it is under whot.pyz.
    line = [sys.executable, "-S", "-P", "-X", "utf8", "-m", "whot", "arena"]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "random"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda words: subprocess.Popen(
        line + shlex.split(words), cwd=tmp_path, env=env, encoding="utf-8", process_group=0, **pipes
    )


@pytest.fixture
def run(start):
    def run(words, typed=""):
        process = start(words)
        out, errors = process.communicate(typed)
        return process.returncode, out, errors

    return run


def test_the_manuals_player(run, tmp_path):
    (tmp_path / "mybot.py").write_text(re.search(r"```python\n(.*?)```", ENGINE, re.DOTALL)[1])
    words, result = re.search(r"\$ python -m whot arena (.*)\n(.*\n)", ENGINE).groups()
    status, out, progress = run(words)
    assert (status, out) == (0, result)
    assert re.fullmatch(r"(\d+ of 200 games: \d+\.\d%\n){20,}", progress)


def test_any_number_of_jobs_gives_one_result_and_printing_does_not_spoil_it(run, tmp_path):
    one, three = (run(f"bots.py:by_chance easy --games=30 --jobs={jobs}") for jobs in (1, 3))
    assert one[:2] == three[:2]
    assert re.fullmatch(r"bots.py:by_chance wins \d+\.\d% ± \d\.\d\n", one[1])
    assert one[2].count("thinking") == three[2].count("thinking") == three[2].count("aloud") > 0
    logged = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert logged.count("moved") == 2 * one[2].count("thinking")


def test_games_are_rounded_up_to_whole_deals_and_luck_cancels(run):
    status, out, progress = run("bots:by_chance bots:by_chance --players=8 --games=9 --jobs=1")
    assert (status, out) == (0, "bots:by_chance wins 12.5% ± 0.0\n")
    assert progress.endswith("16 of 16 games: 12.5%\n")


def test_a_match_is_one_game_and_the_stronger_player_shows():
    assert sum(arena.contest("easy", "easy", PRESETS["elimination"], 3, 3, "x")) == 1
    shares = list(arena.contest("master", "easy", PRESETS["lagos-hotel"], 2, 60, "1"))
    assert arena.win_rate(shares, 2)[0] > 68


def test_a_shared_win_is_split():
    shares = [arena.share_of_win(winners, 0) for winners in [(0,), (0, 2), (1,), ()]]
    assert shares == [1, 0.5, 0, 0]


def test_the_standard_error_is_that_of_the_deals():
    assert arena.win_rate([1, 0] * 50, 2) == (50, 0)
    assert arena.win_rate([1, 1, 0, 0], 2) == pytest.approx((50, 50))
    assert arena.win_rate([1, 1, 0, 0]) == pytest.approx((50, 50 / 3**0.5))
    assert isnan(arena.win_rate([1, 0], 2)[1])


def test_the_first_foul_is_told_with_a_command_that_repeats_it(run):
    status, out, errors = run("bots:sometimes normal --seed='a b' --jobs=3")
    report = errors[errors.index("whot: ") :]
    assert (status, out) == (1, "")
    assert re.match(r"whot: bots:sometimes raised an error\nTraceback .*\n.*bots.py", report)
    assert "IndexError" in report
    deal = int(re.search(r"Secret: arena/a b/(\d+)", report)[1])
    assert deal > 1
    assert run("bots:sometimes normal --seed='a b' --jobs=1")[2].endswith(report)
    assert run(report.partition("python -m whot arena")[2]) == (1, "", report)


def test_the_position_is_that_of_the_secret(run):
    _, _, report = run("bots:nothing bots:nothing --jobs=1")
    game = Game.deal(players=2, secret=re.search(r"Secret: (.*)", report)[1])
    view = game.view(game.turn)
    assert "returned None on its own turn" in report
    assert f"Seat:   {game.turn}," in report
    assert f"Call:   {view.call_card}\nHand:   {' '.join(map(str, view.hand))}\n" in report


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        ("zero", "returned 0 (int), which is not a Move"),
        ("card", "(Card), which is not a Move"),
        ("misspelt", "There is no move called 'Circle 7'"),
        ("passes", "returned 'pass': "),
        ("out_of_turn", "so it may return None"),
        ("exits", "SystemExit: 0"),
        ("dies", "process ended"),
    ],
)
def test_a_foul_ends_the_run(run, function, reason):
    status, out, report = run(f"easy bots:{function} --jobs=1")
    assert (status, out) == (1, "")
    assert reason in report
    assert "Secret: arena/1/" in report


def test_one_deal_can_be_played_with_the_keyboard(run):
    assert "returned 'typed'" in run("bots:asks normal --deal=7", "typed\n")[2]
    assert run("normal normal --deal=7")[:2] == (0, "normal wins 50.0%\n")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("mastr easy", "easy, normal, master or module:function"),
        ("easy bost:zero", "There is no bost.py in "),
        ("bots:zer easy", "bots.py has no function 'zer'. It has by_chance, sometimes"),
        ("bots:TASTE easy", "has no function 'TASTE'"),
        ("../bots.py:zero easy", "not in the current folder"),
        ("needy:choose easy", "No module named 'no_such_library'"),
        ("broken:choose easy", "SyntaxError"),
        ("quits:choose easy", "quits could not be imported"),
        ("easy easy --rules=lagos-hotel --players=5", "seat 2 to 4 players"),
        ("easy easy --games=0", "from 1"),
    ],
)
def test_what_cannot_be_played_is_explained(run, words, reason):
    status, out, error = run(f"{words} --jobs=1")
    assert (status, out) == (2, "")
    assert reason in error
    assert not re.search("importlib|entrants.py", error)


def test_ctrl_c_stops_even_a_player_that_ignores_it(start):
    process = start("bots:stuck easy --jobs=1")
    worker = int(process.stderr.readline())
    os.killpg(process.pid, signal.SIGINT)
    assert (*process.communicate(), process.returncode) == ("", "", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
