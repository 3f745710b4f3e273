from tests.support.contracts.contract import Contract, numbered


def ship(name, side, stock, **figures):
    """Thin hulls and shields bring random play to boardings and endings soon."""
    return {"name": name, "side": side, "class": stock, "hull": 30, "shields": 20, "system_hp": 6} | figures


DUEL = [ship("Enterprise", "Earth", "NX", enter_raised=True), ship("Somraw", "Klingon", "Raptor")]
FLEETS = [
    ship("Carolina", "Earth", "Daedalus"),
    ship("Pod 1", "Earth", "Shuttlepod"),
    ship("Bortas", "Klingon", "Klingon Battlecruiser", enter_raised=True),
    ship("Unit One", "Borg", "Assimilated Cruiser", crew=20, min_crew=5),
    ship("Unit Two", "Borg", "Borg Scout"),
    ship("Hulk", "Klingon", "Raptor", crew=0),
]

HOUSE_RULES = {"pacing": "sealed", "aimed_shots": True, "slow_restarts": True, "transporter_hull": 80}

CONTRACT = Contract(
    page="ships/power/rulebook.md",
    annexes=("ground/boarding/rulebook.md",),
    rule_ids=(*numbered(B=7, P=26, C=11), "C17"),
    setups={
        "sealed duel": {"options": {"pacing": "sealed", "repair_cap": 25}, "ship": DUEL},
        "sealed fleets": {"options": HOUSE_RULES, "ship": FLEETS},
        "duel on the clock": {"options": {"accuracy": "always", "step_minutes": 5}, "ship": DUEL},
        "fleets in rounds": {"options": {"pacing": "rounds", "repairs": "prose"}, "ship": FLEETS},
        "fleets on the clock": {"ship": FLEETS},
    },
    reinforcement=ship("Latecomer", "Vulcan", "NX"),
)
