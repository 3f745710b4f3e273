"""What a muster shows of the ground to be fought over. It names no troops."""

from django.template.loader import render_to_string
from markupsafe import Markup

from battles.engine.protocol import Table
from battles.engine.shapes import shaped
from ground.maps import picture
from ground.rules.setup import DeckSetup, GroundSetup, battlefield


def briefing(setup: Table) -> str:
    battle = battlefield(shaped(setup, DeckSetup) if "rooms" in setup else shaped(setup, GroundSetup))
    field, built = battle.field, {structure.at: structure.type for structure in battle.structures.values()}
    if battle.deck:
        layer = picture.of_deck(battle.deck)
    else:
        layer = picture.of_ground(battle.armoury, field.terrain, field.landing, built)
    context = {"battle": battle, "layer": layer, "view_box": picture.VIEW_BOX}
    return Markup(render_to_string("ground/battle/briefing.html", context))
