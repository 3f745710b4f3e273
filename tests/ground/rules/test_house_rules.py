"""The house rules that the site's form turns on."""

from ground.maps.forms import GroundOptions
from tests.bench.balance import SCENARIOS
from tests.ground.maps.test_maps import setup_of


def test_the_form_limits_strikes_unless_the_scenario_was_balanced_with_a_ship(cast):
    def strikes(scenario, **changes):
        return setup_of(GroundOptions(cast.campaign, scenario=scenario), **changes)["options"]["strikes_a_ship"]

    with_a_ship = SCENARIOS["kestrel-pass"].setup
    assert strikes({}) == strikes(SCENARIOS["three-fords"].setup) == 3
    assert strikes({}, strikes_a_ship="") is None
    assert strikes(with_a_ship) is None
    assert strikes(with_a_ship | {"options": {"strikes_a_ship": 10}}) == 10
