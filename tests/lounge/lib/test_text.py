import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from lounge.lib import text
from lounge.lib.fields import LineField, LinesField

ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
NEEDED = {
    "a family": "👨\u200d👩\u200d👧",
    "a heart on fire": "❤\ufe0f\u200d🔥",
    "a cook": "👩🏿\u200d🍳",
    "a keycap": "1\ufe0f\u20e3",
    "a flag": ENGLAND,
    "Persian": "شب\u200cها",
    "Sinhala": "ශ්\u200dරී",
    "Malayalam": "അവന്\u200d",
    "signs": "Ada’s ½ hour… ™\ufe0f",
}


@pytest.mark.parametrize("kept", NEEDED.values(), ids=NEEDED)
def test_what_a_script_or_an_emoji_needs_is_kept(kept):
    assert text.clean(f" {kept}  Whot\u200d") == f"{kept} Whot"
    assert text.first_hidden(kept) is None


@pytest.mark.parametrize(
    "hidden", "\x07\x1b\x7f\u00ad\u061c\u200b\u200c\u200d\u202e\u2066\u3164\ufe0f"
)
def test_what_draws_nothing_is_taken_out(hidden):
    assert text.clean(f"{hidden} Ou{hidden}rs {hidden} too{hidden}") == "Ours too"
    assert text.first_hidden(f"Ou{hidden}rs") == hidden


def test_any_kind_of_space_is_one_space_and_accents_have_one_form():
    assert text.clean("O\u0323ja\u0300\r\n\t\u00a0\u2028Oba") == "Ọjà Oba"


@given(st.text(" \nae\u0301\u200b\u200c\u200d\u202e\ufe0f\u20e31❤🔥ش" + ENGLAND, max_size=12))
def test_nothing_hidden_is_left_and_cleaning_again_changes_nothing(typed):
    cleaned = text.clean(typed)
    assert (text.clean(cleaned), text.first_hidden(cleaned)) == (cleaned, None)


def test_a_field_counts_what_it_keeps():
    assert LineField(max_length=4).clean(" Ou\u202ers ") == "Ours"
    assert LinesField().clean("One\u202e  \r\n\r\nTwo\n") == "One\n\nTwo"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("\u202e\u200b", "required"),
        ("a\0b", "Null"),
        pytest.param("a" + "\u0301\u0323" * 500_000, "at most 40", id="a flood of accents"),
    ],
)
def test_a_field_refuses_with_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        LineField(max_length=40).clean(typed)
