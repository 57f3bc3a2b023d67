"""Each edition of the house plays as it always has. Edition 1's digests are those of 0.2.0."""

import json
from pathlib import Path

import pytest

from tests.support import house_moves
from whot import Game, house

PINNED = {
    int(path.stem): json.loads(path.read_bytes())
    for path in sorted(Path(__file__).with_name("editions").glob("*.json"))
}
ADVICE = "Shared deals rely on this edition. Add a new one, as docs/developers/adding.md says."


def test_every_edition_is_pinned():
    assert sorted(PINNED) == list(range(1, house.EDITION + 1))


@pytest.mark.parametrize("edition", PINNED)
@pytest.mark.parametrize("level", house.LEVELS)
def test_an_edition_keeps_its_moves(level, edition):
    assert house_moves.of_level(level, edition) == PINNED[edition][level], ADVICE


@pytest.mark.parametrize("edition", PINNED)
def test_an_edition_keeps_its_weights(edition):
    assert house_moves.of_weights(edition) == PINNED[edition]["weights"], ADVICE


@pytest.mark.parametrize("edition", [0, house.EDITION + 1])
def test_an_unknown_edition_is_refused(edition):
    with pytest.raises(ValueError, match=f"no edition {edition}"):
        house.choose(Game.deal().view(0), edition=edition)
