from tests.support.contracts.contract import Contract, numbered
from tests.support.contracts.ground import group

CUTTER = {
    "attacker": "Union",
    "defender": "Sith",
    "options": {"stalemate_rounds": 3},
    "systems": 10,
    "rooms": {"Hold": "A1:B3", "Passage": ["C2", "D1:D3"], "Bridge": "E1:F3"},
    "doors": ["B2-C2", "D1-E1"],
    "unit": [{"name": "Sniper", "attack": 0.7, "range": 3, "hp": 3, "kind": "infantry"}],
    "force": [
        {"side": "Union", "group": [group("Marines", "Droid Infantry", 20), group("Marksmen", "Sniper", 4)]},
        {
            "side": "Sith",
            "group": [group("Guards", "Standard Infantry", 12), group("Lord", "Sith Warrior", 3, at="D2")],
        },
    ],
}

CONTRACT = Contract(
    page="ground/battle/rulebooks/deck.md",
    rule_ids=(*numbered(D=4), "C7", "C8", "C9"),
    setups={"cutter": CUTTER},
    reinforcement={"side": "Sith", "type": "Standard Infantry", "count": 5},
)
