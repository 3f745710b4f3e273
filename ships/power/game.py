from collections.abc import Mapping
from pathlib import Path
from typing import Any

from battles.games import CampaignPage, Game
from ships.power.armoury import TABLES
from ships.power.board import draw
from ships.power.classes.catalogue import CLASSES, headline, refit
from ships.power.controls import SCHEME
from ships.power.forms import HouseRules, ShipForm
from ships.power.strength import conditions, strength
from ships.rules.power import POWER
from ships.rules.power.muster import built, keeps_secrets

HERE = Path(__file__).parent


def describe(unit: Mapping[str, Any]) -> str:
    figures, class_name, _ = built(unit, "ship")
    return " · ".join(filter(None, [class_name, headline(figures)]))


GAME = Game(
    rules=POWER,
    title="Power combat",
    about="Starships spend a power budget on shields, beams, torpedoes and repairs, and board what they disable.",
    icon="bolt",
    unit_noun="ship",
    rulebook=HERE / "rulebook.md",
    options_form=HouseRules,
    unit_form=ShipForm,
    board=draw,
    board_template="ships/power/board.html",
    picture_template="ships/power/picture.html",
    status_template="ships/power/status.html",
    describe_unit=describe,
    conditions=conditions,
    strength=strength,
    strength_noun="hull points",
    keeps_secrets=keeps_secrets,
    scenario_folder=HERE / "scenarios",
    practice="border-duel",
    controls=SCHEME,
    armoury=TABLES,
    refit=refit,
    campaign_pages=(
        CampaignPage(
            "Ship classes",
            "ship-classes",
            "The ships of power combat",
            lambda campaign: [ship.name for ship in CLASSES.of(campaign)],
        ),
    ),
)
