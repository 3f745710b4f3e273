"""What the worked cases cannot say of an initiative battle's armoury: its words, its odds, and older states."""

import json
import re

import pytest

from battles.engine.dice import Dice
from battles.engine.errors import FormatError
from battles.engine.simulation import Fight, Tactics
from battles.engine.storage import dump_state, load_state
from ships.rules.initiative.rule_set import INITIATIVE
from tests.support.contracts.initiative import ARMOURY, DUEL

SHIPS = [DUEL[0] | {"at": "B2"}, DUEL[1] | {"name": "Tinker", "at": "F2"}]
STOCK_WORDS = re.compile(r"\b(rail|pdc|missile|drive)", re.IGNORECASE)


def begun(armoury):
    return INITIATIVE.start({"armoury": armoury, "ship": SHIPS}, Dice(b"", 0, {"perception": [100]})).state


@pytest.mark.parametrize("captain", ["veteran", "turtle", "aim-at-weapons"])
def test_captains_reports_and_controls_use_only_the_battles_words(captain):
    fight = Fight(INITIATIVE, begun(ARMOURY), "seed", tactics=Tactics(captains={"Mars": captain}))
    told = []
    while not fight.is_over:
        seat = next(seat for seat in INITIATIVE.seats(fight.state) if seat.awaited)
        orders = fight.orders([seat])
        told += [line.note for line in INITIATIVE.preview(fight.state, [seat.key], orders, 0).lines]
        for offer in INITIATIVE.preview(fight.state, [seat.key], "", 0).offers:
            told += [offer.label, offer.note, offer.line()]
        step = INITIATIVE.play(fight.state, [seat.key], orders, Dice(b"", len(told)), 0)
        fight.state = step.state
        told += [orders, *(event.text for event in step.events)]
    assert list(filter(STOCK_WORDS.search, told)) == []
    assert INITIATIVE.standing(fight.state).winner != "draw"
    for words in ("fires its Ion lance", "fire flak at", "quantum torpedoes fly"):
        assert words in " ".join(told)


def test_the_odds_use_the_battles_figures():
    preview = INITIATIVE.preview(begun(ARMOURY), ["1"], "fire rail at Tinker\nfire flak at Tinker", 0)
    assert [line.note for line in preview.lines] == [
        "42% to land 1d10; range 4",
        "49% to land 1d10; range 4, only if it closes by 2",
    ]


@pytest.mark.parametrize(
    ("armoury", "says"),
    [
        ({"weapons": {"laser": {}}}, "no such weapon; try rail, pdc, missile"),
        ({"weapons": {"pdc": {"name": "Rail"}}}, "orders already use “rail”"),
        ({"weapons": {"pdc": {"range": 0}}}, "armoury, weapons, pdc, range: expected"),
        ({"guns": {}}, "armoury: unknown field `guns`"),
    ],
)
def test_a_bad_armoury_is_refused_by_its_key(armoury, says):
    with pytest.raises(FormatError, match=says):
        begun(armoury)


def test_a_state_of_format_1_has_the_stock_armoury_and_its_missiles_keep_their_fuel():
    state = begun({"weapons": {"rail": {"range": 6}}})
    state = INITIATIVE.play(state, ["1"], "fire missile at Tinker", Dice(b"", 1), 0).state
    state = INITIATIVE.expire(state, Dice(b"", 2, {"gunnery": [1]}), 0).state
    old = json.loads(dump_state(INITIATIVE, state))["state"]
    assert old.pop("armoury") == {}
    del old["missiles"][0]["range"]
    assert load_state(INITIATIVE, json.dumps({"format": 1, "state": old}).encode()) == state
