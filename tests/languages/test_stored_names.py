"""A table's name is stored in English, and may hold a number or a person's name."""

import pytest
from django.utils.translation import override

from lounge.lib.phrases import stored


@pytest.mark.parametrize(
    ("name", "english", "kept"),
    [
        ("Round 2, table 13", ["Round", "table"], ["2", "13"]),
        ("Knockout, out at 50", ["Knockout", "out at"], ["50"]),
        ("Street, Jr’s table", ["table"], ["Street, Jr"]),
        ("The final", ["final"], []),
    ],
)
def test_only_its_words_are_translated(made_up_language, name, english, kept):
    assert stored(name) == name
    with override(made_up_language):
        shown = stored(name)
    assert [part for part in english + kept if part in shown] == kept
