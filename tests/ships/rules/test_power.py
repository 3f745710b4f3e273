"""What power combat tells the site besides facts: previews, seats, standings and outcomes."""

import pytest

from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from battles.engine.summary import lead
from ships.rules.power import POWER
from tests.support.players import Table

EARTH, KLINGON = "1/1", "2/1"
AWKWARD_NAMES = [
    "Raptor",
    "Raptor x2",
    "Raptor x",
    "2",
    "x3",
    "hull",
    "hull 2",
    "aft photon",
    "Cat at Sea",
    'The "Lady"',
    "'Tis",
    "Éclair",
    "Eclair",
    "U.S.S.",
    "A×B",
    "- 1.",
    "<script>",
    "{n}",
    "Mark {n}",
    "宇宙",
]


def duel(enemies=("Raptor",), **options):
    cruiser = {"name": "Enterprise", "side": "Earth", "class": "Federation Cruiser"}
    others = [{"name": name, "side": "Klingon", "class": "Raptor"} for name in enemies]
    table = Table(POWER, 0)
    table.start({"options": {"accuracy": "always"} | options, "ship": [cruiser, *others]})
    return table


def preview(table, draft="", seat=EARTH, focus=""):
    return POWER.preview(table.state, [seat], draft, table.now, focus)


def offer(table, label, focus=""):
    return next(offer for offer in preview(table, focus=focus).offers if offer.label.startswith(label))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_offers_reach_the_ship_they_name_among_awkward_names(name):
    table = duel(AWKWARD_NAMES)
    key = table.state.named(name).id
    table.post(EARTH, offer(table, "Fire beam", key).line(1) + " x2")
    assert [(ship.name, ship.hull) for ship in table.state.ships.values() if ship.hull < 40] == [(name, 36)]
    table.wait(900)
    for label in ("Board", "Repair hull", "Crew"):
        table.post(EARTH, offer(table, label, key).line())
    assert (table.state.ships[key].side, table.state.ships[key].hull) == ("Earth", 40)


def test_a_preview_prices_each_line_and_sums_them():
    shown = preview(duel(accuracy="dice"), "FIRE beam 4 at rap x2\nuse batteries 5")
    assert [(line.line, line.order) for line in shown.lines] == [
        (1, "fire beam 4 at Raptor x2"),
        (2, "use batteries 5"),
    ]
    assert shown.lines[0].note == "8 power · 85% a shot · 0–16 damage"
    assert shown.summary == "8 of 57 power · up to 16 damage"


def test_a_preview_stops_at_the_refused_line_and_offers_what_could_stand_there():
    shown = preview(duel(), "fire photonic at Raptor x2\nfire photonic at Raptor\nraise shields")
    assert (shown.refusal.rule, shown.refusal.line, len(shown.lines)) == ("P6", 2, 1)
    assert [offer.label for offer in shown.offers if offer.group == "Weapons"] == ["Fire beam"]


def test_an_offer_ranges_as_far_as_the_rules_allow():
    table = duel(repair_cap=25)
    table.keep(POWER.correct(table.state, {"Enterprise.hull": 10}, table.dice(), 0))
    assert offer(table, "Repair hull").amounts == range(1, 4)


def test_batteries_are_not_offered_for_what_the_draft_has_only_just_charged():
    table = duel()
    table.keep(POWER.correct(table.state, {"Enterprise.battery": 4}, table.dice(), 0))
    (use,) = (offer for offer in preview(table, "charge batteries 10").offers if offer.kind == "use")
    assert use.amounts == range(1, 5)


def test_a_report_opens_with_what_the_fire_did():
    step = duel().post(EARTH, "fire beam 1 at Raptor x2")
    assert lead(step.events) == "Enterprise hits Raptor with 2 of 2 shots: hull 40 → 36."


def test_a_prize_has_a_new_seat_for_its_captor_and_the_old_one_gives_no_orders():
    table = duel(["Raptor", "Somraw"])
    table.post(EARTH, "board Raptor\ncrew Raptor 8")
    seats = [(seat.side, seat.active, seat.heir_of) for seat in POWER.seats(table.state) if seat.unit == "2"]
    assert seats == [("Klingon", False, ""), ("Earth", True, EARTH)]
    with pytest.raises(Refusal, match="no longer commands"):
        table.post(KLINGON, "surrender")


def test_a_won_battle_awaits_only_the_winner():
    table = duel(pacing="rounds")
    table.post(KLINGON, "surrender")
    assert (table.standing.winner, table.standing.finished) == ("Earth", False)
    assert [seat.key for seat in POWER.seats(table.state) if seat.awaited] == [EARTH]


@pytest.mark.parametrize(("orders", "holder"), [("hold", ""), ("tow Raptor", "Earth"), ("crew Raptor 8", "Earth")])
def test_only_a_crewed_or_towed_prize_is_kept(orders, holder):
    table = duel()
    table.post(EARTH, f"board Raptor\n{orders}\ndone")
    assert table.standing.finished
    assert POWER.outcomes(table.state)[1].holder == holder


def test_the_next_change_is_the_next_quarter_until_power_is_full():
    table = duel()
    table.wait(100)
    table.post(EARTH, "raise shields")
    assert POWER.next_change(table.state, Knowledge(), table.now) == 1000
    table.wait(900)
    assert POWER.next_change(table.state, Knowledge(), table.now) is None


def test_the_two_hundred_and_first_ship_cannot_join():
    table = duel([f"Raptor {number}" for number in range(199)])
    with pytest.raises(Refusal, match="200 ships"):
        POWER.join(table.state, {"name": "Late", "side": "Earth", "class": "NX"}, table.dice(), 0)
