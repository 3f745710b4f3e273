from battles.engine.events import EVERYONE, Knowledge, Throw, widest


def test_a_secret_is_for_its_sides_and_the_all_seeing():
    viewers = [Knowledge(), Knowledge(frozenset({"Red"})), Knowledge(frozenset({"Blue"})), Knowledge(everything=True)]
    assert [viewer.admits(("Red",)) for viewer in viewers] == [False, True, False, True]
    assert [viewer.admits(()) for viewer in viewers] == [False, False, False, True]
    assert all(viewer.admits(EVERYONE) for viewer in viewers)


def test_audiences_add_up():
    assert widest([("Red",), ("Blue", "Red")]) == ("Blue", "Red")
    assert widest([("Red",), EVERYONE]) is EVERYONE


def test_a_throw_passes_on_its_target_number():
    throws = [Throw(20, 7, at_most=7), Throw(20, 10, at_least=11), Throw(20, 3)]
    assert [(throw.passed, throw.needs) for throw in throws] == [(True, "≤ 7"), (False, "≥ 11"), (None, "")]
