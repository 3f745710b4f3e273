from battles.engine.events import Event, Mark, Weight
from battles.engine.summary import clauses, lead, merged


def hit(name):
    return Event("P3", f"X hits {name}", Weight.NOTABLE, marks=(Mark("damage", target=name, amount=1),))


def test_the_lead_keeps_the_three_weightiest_clauses_in_order_and_counts_the_rest():
    weights = [Weight.ROUTINE, Weight.DETAIL, Weight.NOTABLE, Weight.ROUTINE, Weight.DECISIVE]
    events = [Event("C1", text, weight) for text, weight in zip("abcde", weights, strict=True)]
    assert lead(events) == "a; c; e; and 1 more."


def test_details_lead_only_when_there_is_nothing_else():
    assert lead([Event("C1", "a", Weight.DETAIL)]) == "a."
    assert lead([]) == ""


def test_ships_that_are_ready_share_a_line():
    ready = [Event("C5", f"{name} is ready") for name in "ABCDEFGH"]
    assert lead(ready[:5]) == "A, B, C, D and E are ready."
    assert lead(ready) == "A, B, C, D, E and 3 more are ready."
    assert [event.text for event in merged([*ready, hit("A")])] == ["A, B, C, D, E, F, G and H are ready", "X hits A"]


def test_a_loss_comes_first_with_its_damage_and_a_round_drops_no_hit():
    events = [*map(hit, "ABCDE"), Event("P3", "D is destroyed", Weight.DECISIVE, marks=(Mark("wreck", target="D"),))]
    assert lead(events) == "D is destroyed (X hits D); X hits A; X hits B; and 2 more."
    assert clauses(events, every_hit=True) == ["D is destroyed (X hits D)", *(f"X hits {name}" for name in "ABCE")]


def test_what_decides_a_battle_outweighs_what_is_only_notable():
    events = [*(Event("C6", name, Weight.NOTABLE) for name in "ABC"), Event("C6", "D", Weight.DECISIVE)]
    assert lead(events) == "A; B; D; and 1 more."
