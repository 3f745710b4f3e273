"""What every game's table of kinds allows."""

import pytest

from battles.engine.errors import FormatError
from ships.rules.power.armoury import TORPEDOES

FIGURES = {"damage": 1, "power": 1}


def test_a_table_can_have_40_kinds_with_the_stock_ones():
    kinds = {f"mark {number}": FIGURES for number in range(40 - len(TORPEDOES.stock))}
    assert TORPEDOES.read(kinds, "torpedo").keys() == kinds.keys()
    with pytest.raises(FormatError, match="40 kinds"):
        TORPEDOES.read(kinds | {"extra": FIGURES}, "torpedo")


def test_a_name_is_tidied_and_can_have_30_characters():
    assert TORPEDOES.read({"photon": {"name": f" {'x' * 30} "}}, "torpedo")["photon"].name == "x" * 30


@pytest.mark.parametrize(("key", "name"), [("photon", "x" * 31), ("photon", "a, b"), ("a, b", "fine")])
def test_a_name_or_a_new_key_that_orders_could_not_use_is_refused(key, name):
    with pytest.raises(FormatError, match="a name starts with a letter"):
        TORPEDOES.read({key: FIGURES | {"name": name}}, "torpedo")
