import msgspec
import pytest

from battles.engine.errors import FormatError
from battles.engine.storage import dump_state, load_state


class Boat(msgspec.Struct):
    hull: int
    crew: int


class ThirdFormat:
    """A game whose state has changed shape twice."""

    id = "boats"
    state_type = Boat
    state_format = 3

    def upgrade(self, stored, stored_format):
        return {"hull": stored["hp"]} if stored_format == 1 else stored | {"crew": 1}


def test_a_state_is_stored_with_its_format():
    stored = dump_state(ThirdFormat(), Boat(5, 2))
    assert stored == b'{"format":3,"state":{"hull":5,"crew":2}}'
    assert load_state(ThirdFormat(), stored) == Boat(5, 2)


@pytest.mark.parametrize("stored", [b'{"format":1,"state":{"hp":5}}', b'{"format":2,"state":{"hull":5}}'])
def test_an_old_state_is_upgraded_one_format_at_a_time(stored):
    assert load_state(ThirdFormat(), stored) == Boat(5, 1)


def test_a_state_from_a_newer_release_is_refused_in_words():
    with pytest.raises(FormatError, match=r"newer release \(boats format 4\)"):
        load_state(ThirdFormat(), b'{"format":4,"state":{}}')
