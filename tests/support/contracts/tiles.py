from tests.support.contracts.contract import Contract, numbered

# Small ships with something of everything, so that random play soon comes to every order.
GUNBOAT = {"name": "Vigil", "side": "Blue", "design": "IOLST.\nIOGRRD\nIRBNC.\n.EMR.."}
TILE_DUEL = [GUNBOAT, {"name": "Red Rover", "side": "Red", "stock": "Vigil", "facing": "port"}]
TILE_FLEETS = [
    {"name": "Nest", "side": "Blue", "stock": "Picket", "fighters": [{"name": "Wasp 1", "stock": "Wasp"}]},
    GUNBOAT | {"side": "Red"},
    {"name": "Loner", "side": "Green", "stock": "Wasp"},
]
ARMOURY = {
    "weapons": {"L": {"name": "turbolaser", "damage": 2, "shots": 2}, "S": {"shots": 1}, "D": {"splash": 1}},
    "systems": {"P": {"name": "flak battery", "attempts": 2}},
    "components": {"R": {"name": "hypermatter core"}},
}

CONTRACT = Contract(
    page="ships/tiles/rulebook.md",
    annexes=("ground/boarding/rulebook.md",),
    rule_ids=numbered(B=7, T=22, C=11),
    setups={
        "duel": {"options": {"rebuilds": "once", "skill_floor": 6}, "armoury": ARMOURY, "ship": TILE_DUEL},
        "three sides": {"options": {"skill_floor": 6, "stalemate_rounds": 5}, "ship": TILE_FLEETS},
    },
    reinforcement={"name": "Latecomer", "side": "Gold", "stock": "Picket"},
)
