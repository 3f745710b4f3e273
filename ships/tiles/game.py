from collections.abc import Mapping
from pathlib import Path
from typing import Any

from battles.engine.wording import counted
from battles.games import CampaignPage, Game
from ships.officers.roster import RosteredOfficers
from ships.rules.tiles.muster import assemble
from ships.rules.tiles.rule_set import TILES
from ships.shipyard import vetting
from ships.tiles.board import draw, in_view
from ships.tiles.forms import HouseRules, ShipForm
from ships.tiles.strength import rolled_by, strength

HERE = Path(__file__).parent
HINTS = (
    "You hold all six officers’ seats. Click one of your weapons on the board, then a lane of the enemy ship: each "
    "lane shows its odds. Then post.",
    "Orders are sealed, and both ships fire at once. A shot hits the first tile in its lane, so dig towards a "
    "reactor: it takes its neighbours with it.",
    "Your engineer can mend dented or lost tiles: click one on your own ship. They can also turn a damaged "
    "side away from the enemy.",
)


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
    strength=strength,
    strength_noun="tiles",
    rolled_by=rolled_by,
    personnel=RosteredOfficers(),
    scenario_folder=HERE / "scenarios",
    practice="frigate-duel",
    hints=HINTS,
    campaign_pages=(
        CampaignPage("Designs", "campaign-designs", "Which tile ships may fight here"),
        CampaignPage("Officers", "officers", "Their skills, and the battles that they have seen"),
    ),
    approvals=vetting.awaiting,
)
