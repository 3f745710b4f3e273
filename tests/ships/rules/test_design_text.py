"""However a design is pasted, it reads the same."""

import pytest

from battles.engine.errors import Refusal
from ships.rules.tiles.design_text import LONGEST_TEXT, read_tiles, write_tiles
from ships.rules.tiles.stock import STOCK

DESIGNS = ["..L..\nA.R.A\nHBRNH\n.E.E.", "L\nR\nB\nE", "BRE", "BR\n..\nEL", *(listed.text for listed in STOCK)]
CELLS = {
    "plain": "".join,
    "spaces": " ".join,
    "wide spaces": "   ".join,
    "no-break spaces": "\u00a0".join,
    "tabs and dots": "\t".join,
    "tabs": lambda row: "\t".join(row).replace(".", ""),
    "commas": lambda row: ",".join(row).replace(".", ""),
    "commas and spaces": ", ".join,
    "quoted": lambda row: ",".join(f'"{cell}"' for cell in row).replace(".", ""),
    "semicolons": lambda row: ";".join(row).replace(".", ""),
    "table": lambda row: f"| {' | '.join(row)} |".replace(".", " "),
}
WRAPPINGS = {
    "bare": lambda text: text,
    "lower case": str.lower,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: f"\ufeff{text}",
    "blank lines": lambda text: f"\n  \n{text}\n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "indent": lambda text: "    " + text.replace("\n", "\n    "),
    "tab indent": lambda text: "\t" + text.replace("\n", "\n\t"),
    "trailing tab": lambda text: f"{text}\t",
    "code tags": lambda text: f"[code]{text}[/code]",
    "named code tags": lambda text: f"[CODE=text]\n{text}\n[/CODE]",
    "fence": lambda text: f"```text\n{text}\n```",
}


@pytest.mark.parametrize("cells", CELLS)
def test_every_pasted_form_reads_the_same(cells):
    for design in DESIGNS:
        rows = write_tiles(read_tiles(design)).split("\n")
        for name, wrap in WRAPPINGS.items():
            pasted = wrap("\n".join(CELLS[cells](row) for row in rows))
            assert read_tiles(pasted) == read_tiles(design), (name, pasted)


@pytest.mark.parametrize("pasted", [".....\n..L..\n.BRE.\n.....", ",,,\n,,L,\n,B,R,E\n,,,", " L\nBRE", "  L\nB R E"])
def test_cells_count_from_the_corner_of_the_tiles(pasted):
    assert write_tiles(read_tiles(pasted)) == ".L.\nBRE"


@pytest.mark.parametrize("pasted", ["", " \n", "...\n...", ",,\n,,", "[code][/code]"])
def test_a_text_with_no_tiles_is_an_empty_design(pasted):
    assert read_tiles(pasted) == {}


def test_a_strange_letter_is_refused_with_its_cell():
    with pytest.raises(Refusal, match="C2 holds “x”"):
        read_tiles("....\n..L.\n.BRx")


def test_a_design_can_be_forty_square():
    assert len(read_tiles("\n".join(["H" * 40] * 40))) == 1600


@pytest.mark.parametrize("pasted", ["H" * 41, "H\n" * 41, "." * (LONGEST_TEXT + 1)], ids=["wide", "long", "endless"])
def test_a_larger_one_is_refused_with_the_limit(pasted):
    with pytest.raises(Refusal, match="40 × 40"):
        read_tiles(pasted)
