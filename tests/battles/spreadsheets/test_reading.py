"""One list, saved in many ways, reads the same; and what cannot be read is named."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from django import forms
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from battles.engine.names import tidy
from battles.fields import LineField
from battles.spreadsheets import csv_files, xlsx_files
from battles.spreadsheets.layout import Layout
from battles.spreadsheets.reading import read
from battles.spreadsheets.sheet import FILE_BYTES, SheetError
from ships.power.classes.fields import LAYOUT
from tests.support.spreadsheets import SAMPLE

TEXT = SAMPLE.read_text().replace("Talon", "Épée d’or")
ROWS = [[int(cell) if cell.isdecimal() else cell for cell in row] for row in csv.reader(io.StringIO(TEXT))]
MERIDIAN = {"name": "Meridian", "hull": 120, "shields": 60, "shield_type": "deflector", "power": 64, "battery": 20}
MERIDIAN |= {"emitters": 4, "emitter_damage": 10, "emitter_type": "beam", "forward_tubes": 2, "aft_tubes": 1}
MERIDIAN |= {"torpedoes": ["spatial", "photonic"], "crew": 1200, "min_crew": 250}
SEMICOLONS = TEXT.replace(",", ";")
SHEET = "xl/worksheets/sheet1.xml"


class Odds(forms.Form):
    name = LineField()
    attack = forms.DecimalField()
    chance = forms.IntegerField(initial=0)


ODDS = Layout(Odds, {"name": "Name", "attack": "Attack", "chance": "Chance"}, percentages=["chance"])


def values(data, layout=LAYOUT):
    return [row.values for row in read(data.encode() if isinstance(data, str) else data, layout).rows]


def workbook(*sheets, change=lambda page: None):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        page = book.create_sheet(f"Tab {number}")
        for row in rows:
            page.append(row)
    change(page)
    book.save(out)
    return out.getvalue()


def with_cell(at, value):
    return workbook(ROWS, change=lambda page: page.__setitem__(at, value))


def patched(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
        assert old in source.read(SHEET)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == SHEET else source.read(name))
    return out.getvalue()


def with_column(heading, cell):
    return "\n".join(f"{line},{cell if number else heading}" for number, line in enumerate(TEXT.splitlines()))


SAME = {
    "semicolons": SEMICOLONS,
    "tabs": TEXT.replace(",", "\t"),
    "sep line": "sep=~\r\n" + TEXT.replace(",", "~"),
    "decimal commas": SEMICOLONS.replace(";45;", ";45,00;").replace("1200", "1.200,00"),
    "German thousands": SEMICOLONS.replace("1200", "1.200"),
    "English thousands": TEXT.replace("1200", '"1,200"'),
    "English thousands among semicolons": SEMICOLONS.replace("1200", "1,200"),
    "French thousands": SEMICOLONS.replace("1200", "1\u202f200"),
    "Swiss thousands": SEMICOLONS.replace("1200", "1’200"),
    "an exponent": TEXT.replace("1200", "1.2E+03"),
    "a dash for nought": TEXT.replace(",0,", ",–,"),
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")},
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "a title and a footnote": f"Fleet list, 2154, by class, and final\n\n{SEMICOLONS}\nFigures are the GM’s",
    "empty rows": TEXT.replace("\n", "\n,,,\n\n"),
    "a margin": "".join(f",{line},\n" for line in TEXT.splitlines()),
    "letter case": TEXT.replace("Shield type", "SHIELD_TYPE").replace("Min crew", "min. crew").replace("beam", "Beams"),
    "column order": "\n".join(",".join(reversed(line.split(","))) for line in TEXT.splitlines()),
    "spaces": TEXT.replace(",", " ,\xa0"),
    "a list with commas": TEXT.replace("spatial photonic", '"Photonic, and spatial"'),
    "a repeated header": TEXT.replace("Meridian", TEXT.splitlines()[0] + "\nMeridian"),
    "a total": TEXT + "Total,220,120,,138,38,8,24,,4,2,,1296,271",
    "a column of notes": with_column("GM’s notes", '"two\nlines"'),
    "xlsx": workbook(ROWS),
    "xlsx with a title, behind another sheet": workbook([["Read me"]], [["Fleet"], [], *ROWS]),
    "xlsx over two sheets": workbook(ROWS[:2], [ROWS[0], *ROWS[2:]]),
    "xlsx with a hidden sheet": workbook(ROWS, ROWS, change=lambda page: setattr(page, "sheet_state", "hidden")),
    "xlsx with merged cells": workbook(
        ROWS, change=lambda page: page.merge_cells("I2:I3") or page.merge_cells("K3:K4")
    ),
    "xlsx with a number as text": with_cell("M3", "1,200"),
    "xlsx with a float's error": patched(workbook(ROWS), b">1200<", b">1199.9999999999998<"),
    "xlsx with a formula": patched(workbook(ROWS), b"<v>1200</v>", b"<f>B3*10</f><v>1200</v>"),
    "xlsx with a cell in the far corner": with_cell("XFD1048576", "stray"),
}


@pytest.mark.parametrize("way", SAME)
def test_the_list_reads_the_same_however_it_was_saved(way):
    found = values(SAME[way])
    assert found == values(TEXT)
    assert ([row["name"] for row in found], found[1]) == (["Kestrel", "Meridian", "Épée d’or"], MERIDIAN)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Аврора", "cp1251"), ("Müller", "cp850"), ("Épée", "mac_roman"), ("Błysk", "cp1250")]
)
def test_an_old_encoding_is_read_once_it_is_named_and_a_guess_is_owned_up_to(name, encoding):
    data = SAMPLE.read_text().replace("Talon", name).encode(encoding)
    reading = read(data, LAYOUT, encoding=encoding)
    assert (reading.rows[2].values["name"], reading.notes) == (name, [])
    guessed = read(SAMPLE.read_text().replace("Talon", "Größe").encode("cp1252"), LAYOUT)
    assert (guessed.rows[2].values["name"], "was read as Windows Western" in guessed.notes[0]) == ("Größe", True)


def test_whatever_is_left_out_is_noted():
    assert read(f"{with_column('Cost', 5)}\nKlingon ships".encode(), LAYOUT).notes == [
        "Column O is left out: “Cost” is not a heading of this list.",
        "Row 5 is left out: it has only “Klingon ships”.",
    ]


REFUSED = {
    "Row 2, Hull: “lots” is not a number": TEXT.replace("45", "lots"),
    "Row 2, Hull: “45.5” is not a whole number": TEXT.replace("45", "45.5"),
    "Row 2, Hull: “4,5” is not a whole number": SEMICOLONS.replace("45", "4,5"),
    "Row 2, Hull: “45.000” could be 45 or 45000": TEXT.replace("45", "45.000"),
    "Row 2, Hull: “45%” is a percentage": TEXT.replace("45", "45%"),
    "Row 2, Hull: it is empty": TEXT.replace("45", ""),
    "Row 2, Hull: “0” will not do.* equal to 1": TEXT.replace("45", "0"),
    "Row 2, Hull: “1e99” will not do.* 1000000": TEXT.replace("45", "1e99"),
    "Row 2, Class: .* at most 60 characters": TEXT.replace("Kestrel", "K" * 61),
    "Row 2, Shield type: “paper” is not one of deflector, plating": TEXT.replace("plating", "paper"),
    "Row 3, Torpedoes: “quantum” is not one of": TEXT.replace("photonic", "quantum"),
    "Row 2, Small craft: “maybe” is not yes or no": with_column("Small craft", "maybe"),
    "Row 3: “KESTREL” is listed twice. Row 2 has it": TEXT.replace("Meridian", "KESTREL"),
    "Row 3 has 15 cells under 14 headings": TEXT.replace("1200", "1,200"),
    "Row 3 opens a quotation mark": TEXT.replace("Meridian", '"Meridian'),
    "Row 5 has a cell that never ends": TEXT + '"' + "x" * 1_100_000,
    "Row 1: no column is called “Sheilds”. Is it Shields?": TEXT.replace("Shields", "Sheilds"),
    "Row 1: the Power column is missing": TEXT.replace("Power", "Oomph"),
    "Row 1: “Hull” and “HULL” are both": with_column("HULL", 1),
    "No row of headings": TEXT.split("\n", 1)[1],
    "nothing under the headings": TEXT.splitlines()[0],
    "is empty": "",
    "can be 2 MB, and": TEXT + "\n" * FILE_BYTES,
    "2 MB once unpacked": patched(workbook(ROWS), b"<sheetData>", b"<sheetData>" + b" " * FILE_BYTES),
    "can have 50 sheets": workbook(*[[]] * 51),
    "old Excel": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "damaged": workbook(ROWS)[:2000],
    "not an xlsx": patched(workbook(ROWS), b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
    "Row 2, Hull: its formula has no saved result": with_cell("B2", "=40+5"),
    "Row 2, Class: it shows the error #REF!": with_cell("A2", "#REF!"),
    "Row 2, Hull: the spreadsheet has made it a date": with_cell("B2", date(2030, 5, 1)),
    "Sheet “Tab 2”, row 2: “Kestrel” is listed twice. Sheet “Tab 1”, row 2": workbook(ROWS, ROWS[:2]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_named(cause):
    with pytest.raises(SheetError, match=cause):
        values(REFUSED[cause])


def test_faults_are_listed_together_up_to_a_point():
    with pytest.raises(SheetError) as refused:
        values("Class,Hull,Power,Crew\n" + "".join(f"S{number},x,1,1\n" for number in range(99)))
    assert refused.value.faults[19:] == ("Row 21, Hull: “x” is not a number.", "There is more after these.")


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Name;Attack\nA;1,5\nB;1,125\nC;2.000", ["1.5", "1.125", "2000"]),
        ('Name,Attack\nA,1.5\nB,"1,125"\nC,2.000', ["1.5", "1125", "2"]),
        ("Name,Attack\nA,1.125", ["1.125"]),
    ],
)
def test_the_rest_of_a_sheet_says_what_a_mark_means(text, attacks):
    assert [row["attack"] for row in values(text, ODDS)] == [Decimal(attack) for attack in attacks]


@pytest.mark.parametrize("text", ["Name;Attack\nA;1.125", "Name\tAttack\nA\t1,125\nB\t1,5\nC\t2.5"])
def test_a_mark_that_could_mean_either_is_not_guessed(text):
    with pytest.raises(SheetError, match=r"Row 2, Attack: .* could be 1\.125 or 1125"):
        values(text, ODDS)


def test_a_percentage_is_the_figure_that_the_sheet_shows():
    rows = [["Name", "Attack", "Chance"], ["A", 1, 35], ["B", 1, "35 %"], ["C", 1, 0.35]]
    data = workbook(rows, change=lambda page: setattr(page["C4"], "number_format", "0%"))
    assert [row["chance"] for row in values(data, ODDS)] == [35, 35, 35]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from("=+-@'\",;|_x01 ") | st.characters(), max_size=20).map(tidy).filter(bool))
@example("=1+1")
@example("'=1+1")
@example('="007"')
@example("#REF!")
@example("_x0041_\uffff")
@example("007")
@example("-")
def test_any_name_is_written_as_text_and_read_back(name):
    rows = [["Name", "Attack", "Chance"], [name, Decimal("1.125"), 5]]
    as_csv, as_xlsx = csv_files.write(rows), xlsx_files.write("Odds", rows)
    assert values(as_csv, ODDS) == values(as_xlsx, ODDS) == [{"name": name, "attack": Decimal("1.125"), "chance": 5}]
    assert list(csv.reader(io.StringIO(as_csv.decode())))[1][0][0] not in "=+-@"
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(as_xlsx)).read(SHEET)


def test_the_command_prints_json_or_the_cause_and_needs_no_site(tmp_path):
    def check(file, sent=b""):
        command = [sys.executable, "-m", "spacewars", "check-ships", file]
        site = {"SPACEWARS_DATA": str(tmp_path / "data")}
        return subprocess.run(command, input=sent, capture_output=True, env=os.environ | site, check=False)

    good, bad = check(str(SAMPLE)), check("-", TEXT.replace("45", "lots").encode())
    defaults = {"system_hp": 10, "borg": None, "small_craft": False, "outline": "saucer", "about": ""}
    for battery in (2, 3):
        defaults |= {f"emitters_{battery}": 0, f"emitter_damage_{battery}": 0, f"emitter_type_{battery}": "bolt"}
    assert (good.returncode, good.stderr, json.loads(good.stdout)[1]) == (0, b"", MERIDIAN | defaults)
    assert (bad.returncode, bad.stdout) == (2, b"")
    assert bad.stderr.decode() == "spacewars check-ships: -: Row 2, Hull: “lots” is not a number.\n"
    assert not (tmp_path / "data").exists()
