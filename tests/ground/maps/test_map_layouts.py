"""Stock and generic maps, and how any map is drawn."""

import re
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageColor

from battles.lib.macros import macro
from ground.maps import image, picture
from ground.maps.generic import generic_deck, generic_ground
from ground.maps.layouts import SDFS, DeckLayout, GroundLayout
from ground.maps.regions import boxes, outlines
from ground.maps.report import Report
from ground.maps.stock import STOCK
from ground.rules.armoury import STOCK_ARMOURY
from ground.rules.grid import NEIGHBOURS, SQUARES, read_box
from ground.rules.tables import CLEAR, GUNS, OBJECTIVES, TERRAINS, Kind

GARRISONS = {key: listed.layout for key, listed in STOCK.items() if listed.kind == "ground"}


def reached(ground, kind, barred=()):
    passable = {at for at in SQUARES if TERRAINS[ground.terrain.get(at, CLEAR)].percent(kind)} - set(barred)
    found, edge = set(), passable & set(read_box(ground.landing))
    while edge:
        found |= edge
        edge = {near for square in edge for near in NEIGHBOURS[square]} & passable - found
    return found


def test_every_stock_map_is_legal():
    assert {key: listed.layout.faults() for key, listed in STOCK.items()} == {key: [] for key in STOCK}


@pytest.mark.parametrize("key", GARRISONS)
def test_every_kind_of_unit_can_reach_every_structure_of_a_stock_garrison(key):
    assert all(reached(GARRISONS[key], kind) >= set(GARRISONS[key].structures) for kind in Kind)


@pytest.mark.parametrize(
    ("key", "kind", "ways"),
    [
        ("three-fords", Kind.WHEELED, ["D11:D12", "J12", "Q9:Q10"]),
        ("caldera-station", Kind.INFANTRY, ["H7", "L11"]),
        ("kestrel-pass", Kind.WHEELED, ["I11:K11"]),
    ],
)
def test_a_stock_garrison_has_the_approaches_that_it_boasts(key, kind, ways):
    ground = GARRISONS[key]

    def is_open(shut):
        barred = [square for way in shut for square in read_box(way)]
        return reached(ground, kind, barred) >= set(ground.sites_of(OBJECTIVES[0]))

    assert not is_open(ways)
    assert all(is_open(set(ways) - {way}) for way in ways)


def test_generic_maps_are_legal_passable_repeatable_and_all_different():
    seen = set()
    for seed in Random(4).sample(range(1_000_000), 66):
        sdf = SDFS[len(seen) // 2 % len(SDFS)]
        ground, deck = generic_ground(sdf, seed), generic_deck(seed)
        assert (ground.faults(), deck.faults()) == ([], []), seed
        assert sum(kind in GUNS for kind in ground.structures.values()) == sdf
        assert all(reached(ground, kind) >= set(ground.structures) for kind in (Kind.WHEELED, Kind.REPULSOR)), seed
        assert not set(deck.plan.bridge) & set(deck.plan.hull)
        seen |= {ground.marks, (deck.marks, deck.doors)}
    assert (generic_ground(sdf, seed), generic_deck(seed)) == (ground, deck)
    assert len(seen) == 132


def test_boxes_and_outlines_cover_exactly_their_squares():
    dice = Random(1)
    for size in (0, 1, 40, 200, 330, 400):
        squares = dice.sample(SQUARES, size)
        assert sorted(square for box in boxes(squares) for square in read_box(box)) == sorted(squares)
        sides = [pair for loop in outlines(squares) for pair in zip(loop, loop[1:] + loop[:1], strict=True)]
        assert sum(x * (next_y - y) for (x, y), (_, next_y) in sides) == size


def test_structures_are_named_by_the_compass_or_numbered():
    guns = dict.fromkeys(["B2", "C2", "D2", "E2"], "anti-air-gun")
    names = GroundLayout(structures={"C9": "bunker", "D3": "bunker", "J4": "gun-control"} | guns).names(STOCK_ARMOURY)
    assert [names[at] for at in ("D3", "C9", "J4", "E2")] == [
        *("North Bunker", "South Bunker", "Gun Control", "Anti-Air Gun 4")
    ]


def test_walls_and_doors_are_drawn_between_their_squares():
    deck = DeckLayout(("AAB".ljust(20, ".") * 2).ljust(400, "."), doors=("B1-C1",))
    layer = picture.of_layout(deck)
    assert (layer.sills, layer.walls, layer.hull) == ("M80 0v40", "M80 40v40", "M0 0h120v80h-120v-80z")
    assert Report(deck).squares[1] == "B1: Bridge. Door to Corridor at C1."


@pytest.mark.parametrize("key", STOCK)
def test_a_picture_is_small(key):
    svg = macro("ground/maps/drawing.html", "terrain")(picture.of_layout(STOCK[key].layout))
    assert len(svg) < 14_000
    assert len(re.findall("<text", svg)) >= 40


@pytest.mark.parametrize(
    ("key", "x", "y", "colour"),
    [("three-fords", 0, 9, image.GROUNDS["water"]), ("heavy-cruiser", 8, 9, image.GOLD)],
)
def test_an_image_shows_what_is_on_each_square(key, x, y, colour):
    drawn = Image.open(BytesIO(image.png("Ærø 地図", STOCK[key].layout)))
    scale = image.SQUARE // image.SHRINK
    assert drawn.getpixel(((x + 0.2 + image.LEFT) * scale, (y + 0.8 + image.TOP) * scale)) == ImageColor.getrgb(colour)
