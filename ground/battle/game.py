from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from battles.games import CampaignPage, Game
from ground.battle.board import draw, with_draft
from ground.battle.briefing import briefing
from ground.battle.forms import ArmyForm, BoardingPartyForm
from ground.battle.strength import strength
from ground.maps import approvals
from ground.maps.forms import DeckOptions, GroundOptions
from ground.rules.rule_set import DECK, GROUND
from ground.rules.wording import figure

HERE = Path(__file__).parent
GROUND_HINTS = (
    "Point at a lit square to land each group in turn. Then press Done under the map, and post.",
    "Choose a group to see where it can go and what it can hit. There are no dice, so you see the exact kills "
    "before you post. Undo takes an order back.",
    "Only infantry can take a building. Hold the command center and the power generator together to start the "
    "countdown.",
)
DECK_HINTS = (
    "Getting aboard takes three posts. Press Launch under the deck plan, and post.",
    "Now press Cut, and post.",
    "Point at a lit square of the hull to breach there, then move your groups in and press Done. You win by getting "
    "enough boarders onto the bridge.",
    "Choose a group to see where it can go and what it can hit. There are no dice, so you see the exact kills "
    "before you post.",
)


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
    controls_template="ground/battle/controls.html",
    describe_unit=describe,
    briefing=briefing,
    keeps_secrets=False,
    scenario_folder=HERE / "scenarios" / "ground",
    practice="greywood-outpost",
    hints=GROUND_HINTS,
    campaign_pages=(
        CampaignPage("Maps", "maps", "Garrisons and decks, to study or draw"),
        CampaignPage("Ground units", "ground-tables", "Troops and vehicles, and how they move"),
    ),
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
    hints=DECK_HINTS,
    campaign_pages=(),
)
