"""Maps as text: what people paste, and what is refused."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.engine.errors import Refusal
from ground.maps.layouts import DeckLayout, GroundLayout
from ground.maps.report import Report
from ground.maps.stock import STOCK
from ground.maps.text import read_map, write_map
from ground.rules.armoury import STOCK_ARMOURY

FORDS, CRUISER = STOCK["three-fords"].layout, STOCK["heavy-cruiser"].layout
TEXT = write_map(FORDS)


def table(layout, blank=".", numbered=True):
    rows = [[mark.replace(".", blank) for mark in layout.marks[at : at + 20]] for at in range(0, 400, 20)]
    if not numbered:
        return rows
    return [["", *"ABCDEFGHIJKLMNOPQRST"], *([str(number), *row] for number, row in enumerate(rows, 1))]


def entries(layout):
    return write_map(layout).partition("\n\n")[2]


def sheet(layout, separator, cell="{}", **shape):
    rows = table(layout, **shape) + [re.split(": |, ", line) for line in entries(layout).splitlines()]
    return "\r\n".join(separator.join(map(cell.format, row + [""] * (20 - len(row)))) for row in rows)


def markdown(layout):
    head, *rows = (f"| {' | '.join(row)} |" for row in table(layout, " "))
    return "\n".join([head, "|---" * 21 + "|", *rows, "", *(f"- **{line}**" for line in entries(layout).splitlines())])


def bbcode(layout):
    rows = ("[tr]\n" + "".join(f"[td]{cell}[/td]\n" for cell in row) + "[/tr]\n" for row in table(layout, ""))
    return f"[table]\n{''.join(rows)}[/table]\n{entries(layout)}"


def bare(layout):
    return "\n".join(["".join(row) for row in table(layout, numbered=False)] + [entries(layout)])


PASTES = {
    "downloaded": write_map,
    "windows": lambda layout: "\ufeff" + write_map(layout).replace("\n", " \r\n"),
    "in code tags, titled": lambda layout: f"Bunker Hill, by Ada\n[code]{write_map(layout)}[/code]",
    "fenced": lambda layout: f"```text\n{write_map(layout)}\n```",
    "quoted": lambda layout: "> " + write_map(layout).replace("\n", "\n> "),
    "double spaced": lambda layout: write_map(layout).replace("\n", "\n\n").replace(" ", "\xa0"),
    "bare": bare,
    "autocorrected": lambda layout: bare(layout).replace("...", "…").replace("-", "–"),
    "cells": lambda layout: sheet(layout, "\t"),
    "empty cells": lambda layout: sheet(layout, "\t", blank=""),
    "empty cells, no rulers": lambda layout: sheet(layout, "\t", blank="", numbered=False),
    "empty cells, ragged": lambda layout: re.sub(",+\r", "\r", sheet(layout, ",", blank="")),
    "semicolons and quotes": lambda layout: sheet(layout, ";", '"{}"', blank=""),
    "a column of notes": lambda layout: sheet(layout, ",").replace("\r", ",looks good to me\r"),
    "one column": lambda layout: write_map(layout).replace("\n", "\t\t\n"),
    "markdown": markdown,
    "bbcode": bbcode,
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("layout", [FORDS, CRUISER], ids=["ground", "deck"])
def test_a_map_reads_the_same_however_it_was_pasted(layout, paste):
    assert read_map(PASTES[paste](layout), layout.kind) == layout


def test_each_letter_and_line_lands_on_its_square():
    ground = read_map(TEXT.lower().replace("center", "centre").replace("d9", "d-9"), "ground")
    assert ground == FORDS
    assert [ground.terrain.get(at) for at in ("A1", "D1", "T1", "A10", "T20")] == [
        *("heavy-forest", "light-forest", "hills", "water", None)
    ]
    assert (ground.sdf, ground.landing, ground.names(STOCK_ARMOURY)["D9"]) == (2, "A19:T20", "West Bunker")


def test_a_spreadsheet_may_spell_its_terrain():
    assert (
        read_map(sheet(FORDS, "\t").replace("\tW", "\tWater").replace("\n1\tF", "\n1\theavy forest"), "ground") == FORDS
    )


def test_no_text_is_an_empty_map():
    assert (read_map("", "ground"), read_map(" \n", "deck")) == (GroundLayout(), DeckLayout())


@pytest.mark.parametrize(
    ("old", "new", "rule", "words"),
    [
        (" 3 F L L", " 3 F X L", "G4", "B3 holds “X”"),
        (" 3 F L L", " 3 F L", "G4", "Line 4: Row 3 has 19 squares"),
        (" 3 F L L", " 3 F L L L", "G4", "Line 4: Row 3 has 21 squares"),
        (" 3 F L L", " 4 F L L", "G4", "Row 3 should come next"),
        (f"20{' .' * 20}", "", "G4", "this has 19"),
        ("D9", "D29", "G8", "“D29” is not a square"),
        ("D9", "J5", "G8", "J5 can hold one structure"),
        ("Bunker", "Bunkr", "G4", "“Bunkr: Q7, D9, K10” is neither"),
        ("SDF: 2", "SDF: 11", "G13", "from 0 to 10"),
        ("A19:T20", "A19:U20", "G1", "“U20” is not a square"),
        ("SDF: 2", "Room A: Bridge", "C1", "the text of a deck"),
        ("SDF: 2", "x" * 20_000, "C10", "20,000 characters"),
        (TEXT, "Dear GM, here it is.", "G4", "no map in this text"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_is_refused_with_its_place_and_rule(old, new, rule, words):
    with pytest.raises(Refusal) as refused:
        read_map(TEXT.replace(old, new), "ground")
    assert (refused.value.rule, words in str(refused.value)) == (rule, True), refused.value


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (" 1 . .", " 1 . ?", "B1 holds “?”"),
        ("Room C", "Room B", "Room B is called both Corridor and Sensors"),
        ("J3-J4", "J3", "“J3” is not a pair"),
    ],
)
def test_so_is_a_deck(old, new, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        read_map(write_map(CRUISER).replace(old, new), "deck")


def test_a_gap_under_a_title_is_not_guessed_to_be_the_first_row():
    rows = ["My deck", "\t" * 19, *("\t".join(row) for row in table(CRUISER, "", numbered=False)[:-2]), "\t" * 19]
    with pytest.raises(Refusal, match="Mark each empty square"):
        read_map("\n".join(rows), "deck")


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.sampled_from([FORDS, CRUISER]),
    st.sampled_from(list(PASTES.values())),
    st.floats(0, 1),
    st.integers(0, 3),
    st.text('AWz1 9.,|\t\n:-"\x00ß', max_size=4),
)
def test_a_damaged_text_is_refused_or_reads_as_a_map_that_can_be_drawn_and_written(layout, paste, where, lost, noise):
    text = paste(layout)
    at = int(where * len(text))
    try:
        read = read_map(text[:at] + noise + text[at + lost :], layout.kind)
    except Refusal:
        return
    assert read_map(write_map(read), layout.kind) == read
    assert len(Report(read).squares) == 400
