from tests.support.contracts.contract import Contract, numbered

# Frail ships, close together, so that random play soon comes to every order and to an end.
DUEL = [
    {"name": "Harrier", "side": "Mars", "class": "Frigate", "at": "B2", "hull": 30},
    {"name": "Red Rover 2", "side": "Belt", "class": "Frigate", "at": "E3", "hull": 30},
]
THREE_SIDES = [
    {"name": "Harrier", "side": "Mars", "class": "Cruiser", "at": "C3", "hull": 30},
    {"name": "Ghost", "side": "Belt", "class": "Stealth Ship", "at": "A6", "hull": 20},
    {"name": "Dart", "side": "Belt", "class": "Corvette", "hull": 15},
    {"name": "Shade", "side": "Earth", "class": "Stealth Ship", "at": "F1", "hull": 20},
]
ARMOURY = {
    "weapons": {
        "rail": {"name": "Ion lance", "range": 8, "damage_dice": 1, "avoidable": True},
        "pdc": {"name": "flak", "range": 2, "accuracy": 10},
        "missile": {"name": "quantum torpedo", "range": 6, "damage_dice": 2},
    },
    "subsystems": {"drive": {"name": "ion engines"}},
}

CONTRACT = Contract(
    page="ships/initiative/rulebook.md",
    annexes=("ground/boarding/rulebook.md",),
    rule_ids=numbered(B=7, I=16, C=11),
    setups={
        "duel": {"options": {"missile_speed": 2}, "armoury": ARMOURY, "ship": DUEL},
        "three sides": {"options": {"surprise": "mixed", "stalemate_rounds": 5}, "ship": THREE_SIDES},
    },
    reinforcement={"name": "Latecomer", "side": "Gold", "class": "Stealth Ship"},
)
