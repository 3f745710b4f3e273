"""Names as people type them (C1), and their limit (C10)."""

import pytest

from battles.engine.errors import Refusal
from battles.engine.names import Names, checked_name, fold, is_username_character, tidy

FAMILY = "👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "می\u200cرود"


@pytest.mark.parametrize("name", [FAMILY, SCOTLAND, PERSIAN, f"Red {PERSIAN}", "🏴\U000e0020\U000e007e\U000e007f"])
def test_a_joiner_that_shapes_letters_is_kept(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Rap\u200dtor", "Raptor"),
        ("éa\u200db", "éab"),
        ("\u200dÉclair", "Éclair"),
        ("é\u200b\u200db", "éb"),
        ("Red\0Rover’s", "Red Rover’s"),
    ],
)
def test_what_could_only_hide_in_a_name_is_dropped(typed, name):
    assert tidy(typed) == name


def test_joiners_tell_no_two_names_apart():
    assert fold(PERSIAN) == fold(PERSIAN.replace("\u200c", ""))


def test_a_username_has_letters_marks_numbers_and_a_few_signs():
    assert [character for character in "a7é\u093f_@ !/€" if is_username_character(character)] == list("a7é\u093f_@")


def test_a_name_can_have_60_characters():
    assert checked_name("x" * 60, "ship")
    with pytest.raises(Refusal, match="60 characters, and one has 61"):
        checked_name("x" * 61, "ship")


def test_a_name_of_one_letter_may_be_quoted():
    assert Names("ship", ["Q"]).whole('"q"') == ["Q"]


def test_a_guess_is_made_among_the_likely_names_if_there_are_any():
    names = Names("torpedo", ["photon", "spatial"])
    assert names.guessing(["spatial"]).nearest("foton") == "spatial"
    assert names.guessing([]).nearest("spacial") == "spatial"
