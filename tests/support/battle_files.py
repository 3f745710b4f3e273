"""Playing a battle file that is written as a table, and reading the tables of a rulebook."""

import json
import re

from battles.engine.battle_file import read_battle_file
from battles.engine.playback import play_file
from spacewars.commands.referee import RULE_SETS
from tests.support.running import ROOT


def play(table):
    """The setup and each post, as played."""
    return list(play_file(read_battle_file(json.dumps(table).encode(), RULE_SETS)))


def rulebook_table(page, heading):
    """The rows under the row that starts so."""
    lines = (ROOT / page).read_text(encoding="utf-8").partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:] if "|" in line]
    assert rows
    return rows


def figures_in(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,.]*(?<!,)", text)]
