from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from battles.games import CampaignPage, Game
from ground.battle import own_figures
from ground.battle.armoury import ARMOURY
from ground.battle.board import draw, with_draft
from ground.battle.briefing import briefing
from ground.battle.controls import DECK_SCHEME, GROUND_SCHEME
from ground.battle.forms import ArmyForm, BoardingPartyForm
from ground.battle.strength import conditions, strength
from ground.maps import approvals
from ground.maps.forms import DeckOptions, GroundOptions
from ground.rules.rule_set import DECK, GROUND
from ground.rules.wording import figure
from ground.tables.catalogue import unit_types_of

HERE = Path(__file__).parent


def describe(force: Mapping[str, Any]) -> str:
    troops = Counter[str]()
    for group in force.get("group", ()):
        troops[group["type"]] += int(group["count"])
    parts = [f"{count:,} {unit}" for unit, count in troops.items()]
    parts += [f"turbolasers of {figure(float(ship['turbolasers']))} in orbit" for ship in force.get("ship", ())]
    return " · ".join(parts) or "No troops of its own"


GROUND_GAME = Game(
    rules=GROUND,
    title="Ground assault",
    about="Land an army on a 20 × 20 map, and take a garrison’s command center and power generator. No dice.",
    icon="hills",
    unit_noun="force",
    conditions=conditions,
    strength=strength,
    strength_noun="hit points",
    rulebook=HERE / "rulebooks" / "ground.md",
    options_form=GroundOptions,
    unit_form=ArmyForm,
    board=draw,
    board_for_page=with_draft,
    board_template="ground/battle/board.html",
    picture_template="ground/battle/picture.html",
    status_template="ground/battle/status.html",
    describe_unit=describe,
    briefing=briefing,
    keeps_secrets=False,
    one_unit_a_side=True,
    scenario_folder=HERE / "scenarios" / "ground",
    practice="greywood-outpost",
    controls=GROUND_SCHEME,
    campaign_pages=(
        CampaignPage("Maps", "maps", "Garrisons and decks, to study or draw"),
        CampaignPage(
            "Ground units",
            "ground-tables",
            "Troops and vehicles, and how they move",
            lambda campaign: [unit.name for unit in unit_types_of(campaign)],
        ),
    ),
    armoury=ARMOURY,
    own_figures=own_figures.on_the_ground,
    approvals=approvals.awaiting,
)

DECK_GAME = replace(
    GROUND_GAME,
    rules=DECK,
    title="Boarding action",
    about="Cut into a crippled ship, and fight through its rooms to the bridge. Infantry only, and no dice.",
    icon="deck",
    rulebook=HERE / "rulebooks" / "deck.md",
    options_form=DeckOptions,
    unit_form=BoardingPartyForm,
    scenario_folder=HERE / "scenarios" / "deck",
    practice="heavy-cruiser",
    controls=DECK_SCHEME,
    campaign_pages=(),
    armoury=(),
    own_figures=own_figures.on_deck,
)
