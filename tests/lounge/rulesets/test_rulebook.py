import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lounge.rulesets import lessons, rulebook
from whot import PRESETS, Effect, Rules, RulesError
from whot.cards import CARD_NUMBERS
from whot.rules import NUMBERED_EFFECTS, SETTINGS

CLASSIC = Rules()


def said(rules):
    return [str(line) for line in rulebook.differences(rules, CLASSIC)]


@st.composite
def rule_sets(draw):
    numbers = draw(st.permutations(CARD_NUMBERS))
    chosen = {
        **{name: draw(st.sampled_from(one.kind.values)) for name, one in SETTINGS.items()},
        **{
            effect: draw(st.sampled_from([number, None]))
            for effect, number in zip(NUMBERED_EFFECTS, numbers, strict=False)
        },
        "no_finish_on": draw(st.lists(st.sampled_from(Effect))),
    }
    try:
        return Rules(**chosen)
    except RulesError:
        assume(False)


CHANGES = [
    ({"hand_size": 4}, "The deal: 4 cards each."),
    ({"whot_cards": 0}, "Whot: The pack has no Whot cards."),
    ({"two_packs_from": 5}, "Packs: Two, with 5 or more players."),
    ({"two_packs_from": 2}, "Packs: Always two."),
    ({"hold_on": None}, "Hold on: Not played."),
    ({"pick_two": 11}, "Pick two: Play an 11 and the next player picks two cards."),
    ({"pick_three": 7}, "Pick three: Play a 7 and the next player picks three cards."),
    ({"suspension": 10}, "Suspension: Play a 10 and the next player misses a turn."),
    ({"general_market": None}, "General market: Not played."),
    ({"defence": "none"}, "Defence: A pick cannot be answered with the same number."),
    ({"whot_blocks_pick": True}, "Whot on a pick: It cancels the pick."),
    ({"star_suspends_two": True}, "Star suspension: Star 8 suspends two players."),
    ({"no_finish_on": ["whot", "pick_two"]}, "Check up: You cannot finish on a 2 or a Whot."),
    ({"play_from_market": True}, "If it fits, you may play it at once."),
    ({"last_card": "off"}, "Last card: There is no call."),
    ({"last_card_penalty": 5}, "are caught, you pick 5."),
    ({"empty_market": "tender"}, "The round ends as its last card is taken"),
    ({"ranking": "cards"}, "Best hand: Fewest cards, then lowest points."),
    ({"match": "elimination"}, "The worst hand goes out each round."),
    ({"match": "knockout", "knockout_at": 60}, "60 puts you out."),
    ({"turn_seconds": None}, "Clock: None."),
    ({"double_decking": True}, "Double decking: After a plain card, you may play more"),
    ({"any_card_after_hold_on": True}, "After Hold on: Your next card may be any card."),
    ({"semi_last_card": True}, "Semi last card: Call it as you go down to two cards."),
]


@pytest.mark.parametrize(("change", "sentence"), CHANGES)
def test_a_change_is_told_in_one_sentence(change, sentence):
    [line] = said(CLASSIC.but(**change))
    assert sentence in line


def test_no_setting_goes_untold():
    assert {name for change, _ in CHANGES for name in change} == set(SETTINGS) - {"max_players"}


def test_a_limit_on_players_is_news_only_when_it_rises():
    hotel = PRESETS["lagos-hotel"]
    assert said(CLASSIC.but(max_players=2)) == []
    assert rulebook.differences(hotel.but(max_players=6), hotel)[0].text == "Up to 6."


def test_it_does_not_speak_of_cards_that_are_not_in_the_pack():
    rules = CLASSIC.but(suspension=10, star_suspends_two=True, whot_cards=0, no_finish_on=["whot"])
    says = rulebook.describe(rules)
    assert "star_suspends_two" not in says
    assert "whot_blocks_pick" not in says
    assert says["no_finish_on"].text == "You may finish on any card."


def test_a_game_with_no_picks_has_no_defence_to_explain():
    assert not {"pick_two", "defence"} & rulebook.describe(PRESETS["original-1935"]).keys()


@settings(max_examples=40)
@given(rule_sets())
def test_any_rule_set_can_be_taught_with_its_own_cards(rules):
    pack = set(rules.pack(2))
    assert rulebook.differences(rules, rules) == []
    puzzles = lessons.puzzles(rules)
    for puzzle in puzzles:
        assert {puzzle.call_card, *(answer.card for answer in puzzle.answers)} <= pack
    assert [answer.playable for answer in puzzles[0].answers[:4]] == [True, False, True, False]
    shown = {card for special in lessons.specials(rules) for card in special.cards}
    assert shown == {card for card in pack if rules.effect_of(card)}
    assert {card for cards in lessons.pack(rules).values() for card in cards} == pack
