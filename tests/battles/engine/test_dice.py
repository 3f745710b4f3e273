import hashlib
import hmac
from collections import Counter
from unittest.mock import patch

import pytest

from battles.engine.dice import Dice, Roll, commitment, derive, salted

SECRET = b"secret"


def rolls(secret=SECRET, number=1, purpose="hit", roller="1"):
    dice = Dice(secret, number)
    return [dice.roll(purpose, roller, 20) for _ in range(12)]


def test_the_recipe_never_changes():
    by_hand = int(hmac.new(SECRET, b'[7,"hit","2",3,0]', hashlib.sha256).hexdigest(), 16) % 20 + 1
    assert derive(SECRET, 7, "hit", "2", 3, 20) == by_hand
    assert rolls() == [9, 1, 1, 18, 10, 3, 16, 16, 14, 20, 4, 13]
    assert commitment(SECRET) == "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b"


@pytest.mark.parametrize("sides", [1, 2, 5, 20])
def test_every_face_comes_up_about_as_often(sides):
    faces = Counter(derive(SECRET, 1, "hit", "1", index, sides) for index in range(500 * sides))
    assert faces.keys() == set(range(1, sides + 1))
    assert all(420 < count < 580 for count in faces.values())


def test_a_digest_in_the_uneven_tail_is_thrown_away():
    first_unfair = 2**256 - 2**256 % 20
    digests = iter([b"\xff" * 32, first_unfair.to_bytes(32), (4).to_bytes(32)])
    with patch.object(hmac, "digest", lambda *_: next(digests)):
        assert derive(SECRET, 1, "hit", "1", 0, 20) == 5


@pytest.mark.parametrize("other", [{"secret": b"other"}, {"number": 2}, {"purpose": "escape"}, {"roller": "2"}])
def test_each_ingredient_gives_other_rolls(other):
    assert rolls(**other) != rolls()


def test_rolls_of_other_purposes_and_rollers_do_not_shift_a_sequence():
    dice, mixed = Dice(SECRET, 1), []
    for _ in range(12):
        dice.roll("system", "1", 5)
        dice.roll("hit", "2", 20)
        mixed.append(dice.roll("hit", "1", 20))
    assert mixed == rolls()
    assert all(roll.value == derive(SECRET, 1, roll.purpose, roll.roller, roll.index, roll.sides) for roll in dice.log)


def test_a_script_is_read_in_order_repeats_its_last_and_fits_the_die():
    dice = Dice(SECRET, 1, {"system": [2, 5]})
    assert [dice.roll("system", roller, sides) for roller, sides in [("1", 5), ("2", 5), ("1", 3)]] == [2, 5, 3]
    assert dice.log[-1] == Roll("system", "1", 1, 3, 3)
    assert dice.roll("hit", "1", 20) == rolls()[0]


def test_a_restore_salts_the_secret_as_the_recipe_says():
    assert salted(SECRET, "") == SECRET
    assert salted(SECRET, "5e") == hmac.digest(SECRET, b"5e", "sha256")
