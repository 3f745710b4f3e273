"""Seeded fuzzing of what reads people's text: each mangled sample is read or refused, and nothing else happens.

`FUZZ=50 pytest tests/battles/engine/test_fuzzing.py tests/battles/exports/test_fuzzing.py` tries fifty times as many.
"""

import json

import pytest

from battles.engine.battle_file import read_battle_file
from battles.engine.errors import FormatError, Refusal
from battles.engine.playback import play_file
from battles.engine.report import as_lines
from ground.maps.stock import STOCK
from ground.maps.text import read_map, write_map
from ships.rules.tiles.design_text import read_tiles, write_tiles
from spacewars.commands.referee import RULE_SETS
from tests.fixtures.add import path_for
from tests.support.contracts import CONTRACTS
from tests.support.mangling import mangled_tables, mangled_texts, outcomes
from tests.support.players import RandomPlayer, Table
from tests.support.running import ROOT

SCENARIOS = sorted(ROOT.glob("[sg]*/*/scenarios/**/*.toml"))


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_orders(rules_id):
    table = Table(RULE_SETS[rules_id], seed=7)
    table.start(next(iter(CONTRACTS[rules_id].setups.values())))
    player, seen = RandomPlayer(table), set()
    for _ in range(3):
        seat = player.seat()
        lines = [player.line(offer) for offer in player.offers(seat)] or ["hold"]
        seen |= outcomes(
            lambda text, seat=seat: table.rules.play(table.state, [seat], text, table.dice(), table.now),
            mangled_texts(lines, 50),
            Refusal,
        )
        player.move()
    assert seen == {"read", "refused"}


def test_designs():
    def read(text):
        tiles = read_tiles(text)
        assert read_tiles(write_tiles(tiles)) == tiles

    designs = [
        "IOLST.\nIOGRRD\nIRBNC.\n.EMR..",
        "  A B C\n1 . L .\n2 B R E",
        '"H","B"\r\n"E",""',
        "|H|B|\n|-|-|\n|E|R|",
    ]
    assert outcomes(read, mangled_texts(designs, 600), Refusal) == {"read", "refused"}


@pytest.mark.parametrize(("kind", "name"), [("ground", "three-fords"), ("deck", "heavy-cruiser")])
def test_maps(kind, name):
    texts = mangled_texts([write_map(STOCK[name].layout)], 120)
    assert outcomes(lambda text: write_map(read_map(text, kind)), texts, Refusal) == {"read", "refused"}


def referee(data):
    return list(as_lines(play_file(read_battle_file(data, RULE_SETS))))


def test_battle_files_as_text():
    texts = mangled_texts([path.read_text(encoding="utf-8") for path in SCENARIOS], 150)
    files = (text.encode(errors="surrogatepass") for text in texts)
    assert outcomes(referee, files, FormatError) == {"read", "refused"}


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_battle_files_with_odd_values(rules_id):
    table = json.loads(path_for(RULE_SETS[rules_id]).read_bytes())
    del table["archive"]
    table["post"] = [
        {name: post[name] for name in post if name not in ("told", "log", "text")} for post in table["post"]
    ]
    assert outcomes(referee, mangled_tables(table, 30), FormatError) == {"read", "refused"}
