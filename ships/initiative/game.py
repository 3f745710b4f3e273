from pathlib import Path

from battles.engine.protocol import Table
from battles.games import CampaignPage, Game
from ships.initiative.armoury import TABLES
from ships.initiative.board import draw, with_draft
from ships.initiative.classes.catalogue import CLASSES, headline, table_of
from ships.initiative.controls import SCHEME
from ships.initiative.forms import HouseRules, ShipForm
from ships.initiative.namesakes import Namesakes
from ships.initiative.strength import conditions, strength
from ships.rules.initiative.armoury import read_armoury
from ships.rules.initiative.entries import read_entry
from ships.rules.initiative.rule_set import INITIATIVE

HERE = Path(__file__).parent


def describe(unit: Table, setup: Table) -> str:
    entry = read_entry(unit, "ship")
    armoury = read_armoury(setup.get("armoury", {}))
    return " · ".join(filter(None, [entry.class_name, headline(entry, armoury), entry.at and f"at {entry.at}"]))


GAME = Game(
    rules=INITIATIVE,
    title="Initiative combat",
    about="Stealth, surprise and high-G burns on a grid, with missiles that take rounds to arrive.",
    icon="radar",
    unit_noun="ship",
    rulebook=HERE / "rulebook.md",
    options_form=HouseRules,
    unit_form=ShipForm,
    board=draw,
    board_for_page=with_draft,
    board_template="ships/initiative/board.html",
    picture_template="ships/initiative/picture.html",
    status_template="ships/initiative/status.html",
    describe_unit_in=describe,
    hidden_units=True,
    conditions=conditions,
    strength=strength,
    strength_noun="hull points",
    personnel=Namesakes(),
    scenario_folder=HERE / "scenarios",
    practice="knife-fight",
    controls=SCHEME,
    armoury=TABLES,
    refit=lambda campaign, setup: CLASSES.refit(campaign, setup, table_of),
    campaign_pages=(
        CampaignPage(
            "Initiative classes",
            "initiative-classes",
            "The ships of initiative combat",
            lambda campaign: [ship.name for ship in CLASSES.of(campaign)],
        ),
    ),
)
