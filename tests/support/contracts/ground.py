from tests.support.contracts.contract import Contract, numbered


def group(name, unit, count, **place):
    return {"name": name, "type": unit, "count": count} | place


# Everything is within a move or two of everything else, so that random play soon comes to every order.
GARRISON = {
    "attacker": "Union",
    "defender": "Sith",
    "options": {"stalemate_rounds": 2},
    "terrain": {"E1:T20": "water", "A6:D20": "water", "B3": "heavy-forest", "C4:D4": "hills"},
    "landing": "A5:D5",
    "movement": {"repulsor": {"water": 0}},
    "structure": [
        {"name": "Command", "type": "command-center", "at": "A3"},
        {"name": "Generator", "type": "power-generator", "at": "C3"},
        {"name": "Redoubt", "type": "bunker", "at": "B4"},
        {"name": "Flak", "type": "anti-air-gun", "at": "D2"},
        {"name": "Gun control", "type": "gun-control", "at": "D3"},
    ],
    "force": [
        {
            "side": "Union",
            "group": [group("Alpha", "Droid Infantry", 90), group("Red", "Fighter", 12, at="C3")],
        },
        {
            "side": "Sith",
            "group": [group("Men at Arms", "Standard Infantry", 30), group("Reapers", "Tank Droid", 2, at="A1")],
        },
    ],
}
THREE_SIDES = GARRISON | {
    "others": ["Hutts"],
    "structure": [*GARRISON["structure"][:2], {"name": "Dome", "type": "shield-generator", "at": "D1"}],
    "force": [
        {"side": "Union", "group": [group("Alpha", "Droid Infantry", 60, at="A4")]},
        {"side": "Sith", "ship": [{"name": "Avenger", "turbolasers": 1.5}], "group": [{"type": "AT-PT", "count": 2}]},
        {"side": "Hutts", "group": [group("2", "Sith Warrior", 40, at="D4"), group("Skiffs", "Droid Speeder", 3)]},
    ],
}

CONTRACT = Contract(
    page="ground/battle/rulebooks/ground.md",
    rule_ids=(*numbered(G=14), "C1", "C2", "C3", "C4", "C6", "C7", "C8", "C9", "C10", "C11"),
    setups={"garrison": GARRISON, "three sides": THREE_SIDES},
    reinforcement={"side": "Union", "group": [{"type": "Droid Infantry", "count": 5}]},
)
