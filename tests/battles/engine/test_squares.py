"""The map of 20 × 20 squares."""

import pytest

from battles.engine.squares import SQUARES, read_square


def test_the_map_runs_from_a1_to_t20_and_its_edge_is_the_outermost_ring():
    names = [f"{column}{row}" for row in range(1, 21) for column in "ABCDEFGHIJKLMNOPQRST"]
    assert list(SQUARES) == names
    edge = [name for name in names if name[0] in "AT" or name[1:] in ("1", "20")]
    assert [name for name, square in SQUARES.items() if square.on_edge] == edge


@pytest.mark.parametrize(
    ("start", "enemy", "end"),
    [("J10", "K11", "I9"), ("A5", "B6", "A4"), ("E1", "F2", "D1"), ("T5", "S6", "T4"), ("E20", "F19", "D20")],
)
def test_a_step_away_slides_along_an_edge(start, enemy, end):
    assert str(SQUARES[start].away_from(SQUARES[enemy])) == end


def test_the_squares_within_a_reach_stop_at_the_edge():
    assert [str(square) for square in SQUARES["A1"].within(1)] == ["A1", "B1", "A2", "B2"]
    assert [str(square) for square in SQUARES["T20"].within(1)] == ["S19", "T19", "S20", "T20"]


@pytest.mark.parametrize("typed", ["d7", "D-7", "d 07"])
def test_a_square_is_read_as_people_type_it(typed):
    assert str(read_square(typed, "I6")) == "D7"
