"""The maps that every campaign has. Each is a file in `stock_maps`, as the editor would download it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.utils.text import slugify

from ground.maps.layouts import Layout
from ground.maps.text import read_map


@dataclass(frozen=True)
class StockMap:
    kind: str
    name: str
    about: str

    @cached_property
    def layout(self) -> Layout:
        path = Path(__file__).parent / "stock_maps" / f"{slugify(self.name)}.txt"
        return read_map(path.read_text(encoding="utf-8"), self.kind)


STOCK = {
    str(slugify(listed.name)): listed
    for listed in (
        StockMap(
            "ground",
            "Greywood Outpost",
            "Three tracks through deep forest, a bunker on each, and no guns. A good first assault.",
        ),
        StockMap(
            "ground",
            "Three Fords",
            "A river guards the garrison. Force a ford under its guns, or send repulsors over the water.",
        ),
        StockMap(
            "ground",
            "Kestrel Pass",
            "Wheels must take the pass. Infantry can try the forest trail, and repulsors the lake.",
        ),
        StockMap(
            "ground",
            "Caldera Station",
            "A shielded island in a crater lake. Two causeways lead in, each behind a gap in the rim.",
        ),
        StockMap(
            "deck",
            "Heavy Cruiser",
            "The bridge lies amidships, behind the ready room at one end and security at the other.",
        ),
        StockMap(
            "deck",
            "Ring Station",
            "Four docks open on one ring corridor. The bridge is at the hub, with a door to east and west.",
        ),
    )
}
