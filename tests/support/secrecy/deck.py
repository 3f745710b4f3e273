from tests.support.secrecy import ground

SHIP = {"systems": 20, "rooms": {"Hold": "A1:C5", "Bridge": "D1:F5"}, "doors": ["C3-D3"]}
secrets = ground.secrets


def begin(cast):
    return ground.begin(cast, "deck", SHIP)
