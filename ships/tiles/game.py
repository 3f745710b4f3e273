from collections.abc import Mapping
from pathlib import Path
from typing import Any

from battles.engine.wording import counted
from battles.games import CampaignPage, Game
from ships.officers.roster import RosteredOfficers
from ships.rules.tiles.muster import assemble
from ships.rules.tiles.rule_set import TILES
from ships.shipyard import art, vetting
from ships.tiles.armoury import TABLES
from ships.tiles.board import draw, in_view
from ships.tiles.controls import SCHEME
from ships.tiles.forms import HouseRules, ShipForm
from ships.tiles.strength import conditions, rolled_by, strength

HERE = Path(__file__).parent


def describe(unit: Mapping[str, Any]) -> str:
    ship, *fighters = assemble({"ship": [unit]}).battle.ships.values()
    wing = f" · {counted(len(fighters), 'fighter')}" if fighters else ""
    return f"{ship.design.class_name} · {ship.tiles} tiles{wing}"


GAME = Game(
    rules=TILES,
    title="Tile combat",
    about="Moghopper’s Space Wars: build a ship from tiles, crew it with six officers, and take the enemy’s apart.",
    icon="tiles",
    unit_noun="ship",
    rulebook=HERE / "rulebook.md",
    options_form=HouseRules,
    unit_form=ShipForm,
    board=draw,
    board_for_page=in_view,
    board_template="ships/tiles/board.html",
    picture_template="ships/tiles/picture.html",
    status_template="ships/tiles/status.html",
    describe_unit=describe,
    conditions=conditions,
    strength=strength,
    strength_noun="tiles",
    rolled_by=rolled_by,
    personnel=RosteredOfficers(),
    scenario_folder=HERE / "scenarios",
    practice="frigate-duel",
    controls=SCHEME,
    armoury=TABLES,
    refit=art.with_art,
    campaign_pages=(
        CampaignPage("Designs", "campaign-designs", "Which tile ships may fight here, and their pictures"),
        CampaignPage("Officers", "officers", "Their skills, and the battles that they have seen"),
    ),
    approvals=vetting.awaiting,
)
