"""Tile combat at the edges of its rules: designs, limits, corrections and endings."""

import pytest

from battles.engine.errors import FormatError, Refusal
from ships.rules.tiles.design import read_design
from ships.rules.tiles.design_text import read_tiles, write_tiles
from ships.rules.tiles.survey import faults
from tests.support.scenes import Scene

CORE = "HBH\nNRM\nHEH"
FIGHTER = ".L.\nBRE"


def hulk(design, **case):
    return Scene("tiles", change={"Hulk": {"design": design}}, **case)


def test_columns_past_z_are_named_as_in_a_spreadsheet():
    names = list(read_design("H" * 40).cells)
    assert (names[25], names[26], names[27], names[39]) == ("Z1", "AA1", "AB1", "AN1")


def test_a_designs_size_is_that_of_its_tiles_and_not_of_its_margins():
    margin = "." * 41
    assert read_tiles("\n".join([margin] * 41 + [f"{margin}H"])) == {(0, 0): "H"}
    assert write_tiles({}) == read_design("").text == ""
    assert (read_design("").width, read_design("").height) == (0, 0)


@pytest.mark.parametrize("text", ["H,,B\nE,R", "   H   B\n   E R", " H     B\n E  R", ",H.B,\n,ER,", "\tH   B\n\tE R"])
def test_cells_keep_their_columns_however_the_text_is_spaced(text):
    assert write_tiles(read_tiles(text)) == "H.B\nER."


@pytest.mark.parametrize(("count", "named"), [(6, "F1: not"), (7, "F1 and 1 more: not")])
def test_a_fault_names_its_first_six_cells(count, named):
    (fault,) = faults(read_design(f"{'H' * count}\n.\n{CORE}"))
    assert named in str(fault)


def test_a_railgun_fires_along_its_length_and_a_lone_rail_or_a_torpedo_to_any_open_side():
    design = read_design("II.I.TT")
    assert not [fault for fault in faults(design) if "rails" in fault.problem]
    assert [weapon.faces for weapon in design.weapons] == [
        ("port",),
        ("bow", "stern"),
        ("bow", "starboard", "stern"),
    ]


def test_a_cell_that_is_off_the_ship_is_refused_with_its_corner():
    assert Scene("tiles").refusal("Vigil", "repair Z9").reason.endswith("within A1 to F4")


def test_a_ship_is_destroyed_at_70_percent_of_its_tiles():
    cells = list(read_design(f"{'H' * 31}\n{CORE}").cells)
    scene = hulk(f"{'H' * 31}\n{CORE}")
    assert scene.correct({"Hulk.lost": cells[:27]}).expire()["Hulk.status"] == "fighting"
    assert scene.correct({"Hulk.lost": cells[:28]}).expire()["Hulk.status"] == "destroyed"


@pytest.mark.parametrize(
    ("facts", "status"),
    [({}, "fighting"), ({"Hulk.spent": ["B1"], "Hulk.drones": 1}, "fighting"), ({"Hulk.spent": ["B1"]}, "destroyed")],
)
def test_drones_in_a_bay_or_in_flight_keep_a_ship_in_the_fight(facts, status):
    assert hulk("HDBH\nCROM\nHENH").correct({"Hulk.lost": ["C3"]} | facts).expire()["Hulk.status"] == status


def test_a_carrier_is_lost_with_the_last_fighter_that_it_counted_on():
    scene = Scene("tiles").join(name="Gnat", side="Red", carrier="Hulk", design=FIGHTER)
    assert scene.correct({"Hulk.lost": ["C6"]}).expire()["Hulk.status"] == "fighting"
    assert scene.correct({"Gnat.lost": ["B1"]}).expire()["Hulk.status"] == "destroyed"


def test_drones_and_lost_fighters_stay_as_they_were_while_a_ship_is_away():
    scene = Scene("tiles_crew", add=["Wasp", "Loner"]).correct({"Vigil.drones": 2, "Wasp.status": "destroyed"})
    scene.leave("Vigil").leave("Loner")
    with pytest.raises(Refusal, match="cannot leave"):
        scene.leave("Vigil")
    scene.back("Vigil")
    assert (scene["Vigil.drones"], scene["Wasp.status"], scene["Loner.status"]) == (2, "destroyed", "away")
    assert scene.post("Vigil", "surrender")["Vigil.drones"] == 0


def test_armor_takes_two_points_of_one_shot_or_of_two_and_one_of_a_ram():
    design = f"HAH\nHAH\n{CORE}"
    assert hulk(design).resolve("Vigil", "fire A1 at Hulk lane B").facts("Hulk", "lost", "dented") == (["B1"], ["B2"])
    scene = hulk(design).correct({"Hulk.dented": ["B1"]}).resolve("Vigil", "fire A1 at Hulk lane B")
    assert scene["Hulk.lost"] == ["B1", "B2"]
    assert hulk(design).resolve("Vigil", "ram Hulk lane B", ram=[1])["Hulk.lost"] == ["B1"]


def test_a_fighter_is_flown_only_by_its_own_carrier_and_its_weapon_is_not_the_carriers_one():
    scene = Scene("tiles_crew", add=["Wasp", "Gnat"]).correct({"Vigil.lost": ["C2"], "Gnat.status": "destroyed"})
    assert (
        scene.refusal("Hulk", "Wasp: present port").rule == scene.refusal("Vigil", "Gnat: present port").rule == "T21"
    )
    scene.resolve("Vigil", "fire C1 at Hulk lane A\nWasp: fire B1 at Hulk lane B", pilot=[1])
    assert scene["Hulk.lost"] == ["A1", "B1"]


def test_a_tile_is_shut_down_before_the_other_orders_wherever_its_line_stands():
    assert Scene("tiles").refusal("Vigil", "lock on\nshut down C3").rule == "T16"


def test_automatic_repairs_take_reactors_cells_rooms_armor_and_then_hull():
    scene = hulk("HAOLH\nHHHRH\nHNRBO\nHHEHH").correct({"Hulk.lost": ["A1", "B1", "C1", "D3", "D2"]})
    scene.resolve("Hulk", "repair auto", repair=[10])
    assert [throw.outcome[:2] for throw in scene.line("repairs 0 of 5").throws] == ["D2", "C1", "D3", "B1", "A1"]


@pytest.mark.parametrize(("rebuilds", "lost"), [("unlimited", []), ("once", ["A1"])])
def test_all_five_attempts_may_be_named_and_auto_takes_a_tile_again_if_it_may(rebuilds, lost):
    cells = ["A1", "B1", "C1", "D1", "E1"]
    scene = Scene("tiles", options={"rebuilds": rebuilds}, dice={"repair": [1]}).correct({"Hulk.lost": cells})
    assert scene.resolve("Hulk", f"repair {' '.join(cells)}")["Hulk.lost"] == []
    assert scene.correct({"Hulk.lost": ["A1"]}).resolve("Hulk", "repair auto")["Hulk.lost"] == lost


def test_an_officer_who_has_moved_stays_on_that_tile_when_the_first_is_rebuilt():
    scene = hulk("BHB\nONO\nMRE", dice={"medical": [10]}).correct({"Hulk.lost": ["A1"]}).correct({"Hulk.lost": []})
    assert scene.resolve("Vigil", "fire C1 at Hulk lane A")["Hulk.officer.captain"] == "alive"
    scene = hulk("BHB\nONO\nMRE", dice={"medical": [10]})
    assert scene.resolve("Vigil", "fire C1 at Hulk lane A")["Hulk.officer.captain"] == "dead"


def test_a_ship_that_is_destroyed_treats_nobody():
    scene = hulk(CORE, dice={"medical": [1]}).correct({"Hulk.lost": ["A1", "C1", "A3", "C3"]})
    scene.resolve("Vigil", "fire A1 at Hulk lane B")
    assert scene.facts("Hulk", "status", "officer.captain") == ("destroyed", "dead")


@pytest.mark.parametrize("orders", ["fire C1 at Hulk lane A", "ram Hulk lane A"])
def test_any_attack_withdraws_an_offer_of_a_draw(orders):
    scene = Scene("tiles", dice={"ram": [1]}).post("Vigil", "offer draw").resolve("Vigil", orders)
    assert scene.post("Hulk", "offer draw")["winner"] == ""


def quiet_rounds(scene):
    rounds = 0
    while not scene["winner"]:
        scene.expire()
        rounds += 1
    return rounds


def test_a_stalemate_takes_20_rounds_in_which_no_ship_falls_to_a_new_low():
    assert quiet_rounds(Scene("tiles")) == 20
    assert quiet_rounds(Scene("tiles", options={"stalemate_rounds": 1})) == 1


@pytest.mark.parametrize(("lost", "rounds"), [([], 3), (["B1"], 2)])
def test_losing_a_tile_is_progress_only_below_the_lowest_so_far(lost, rounds):
    scene = Scene("tiles", options={"stalemate_rounds": 3}).correct({"Hulk.lost": lost}).correct({"Hulk.lost": []})
    assert quiet_rounds(scene.resolve("Vigil", "fire C1 at Hulk lane A")) == rounds


def test_a_rolled_skill_may_be_1_and_a_corrected_one_from_1_to_10():
    scene = Scene("tiles", dice={"skill": [1]})
    assert scene["Vigil.skill.pilot"] == scene.correct({"Vigil.skill.gunnery": 1})["Vigil.skill.gunnery"] == 1
    with pytest.raises(Refusal, match="10"):
        scene.correct({"Vigil.skill.gunnery": 11})


def test_a_correction_spends_a_whole_torpedo_and_no_other_weapon():
    scene = hulk("TTL\nORO\nBEN").correct({"Hulk.spent": ["B1", "C1"]})
    assert (scene["Hulk.spent"], scene.told) == (["A1", "B1"], ["The GM sets Hulk.spent to “B1 C1”"])
    assert scene.correct({"Hulk.spent": []})["Hulk.spent"] == []


def test_a_fighter_is_brought_back_only_to_a_carrier_that_fights():
    scene = Scene("tiles_crew", add=["Wasp", "Loner"]).post("Vigil", "surrender")
    with pytest.raises(Refusal, match="cannot be made fighting"):
        scene.correct({"Wasp.status": "fighting"})
    assert scene.correct({"Vigil.status": "fighting", "Wasp.status": "fighting"})["Wasp.status"] == "fighting"
    assert scene.correct({"Vigil.status": "escaped"})["Wasp.status"] == "escaped"


@pytest.mark.parametrize(
    ("facts", "words"), [({"Hulk.status": "away"}, "cannot be made away"), ({"Hulk.facin": 1}, "is “Hulk.facing”")]
)
def test_a_correction_that_cannot_hold_is_refused(facts, words):
    with pytest.raises(Refusal, match=words):
        Scene("tiles").correct(facts)


def test_a_battle_has_200_ships_with_their_fighters():
    fighters = [{"name": f"Gnat {number}", "design": FIGHTER} for number in range(197)]
    scene = Scene("tiles", change={"Vigil": {"fighters": fighters}}).join(name="Last", side="Red", design=CORE)
    with pytest.raises(Refusal, match="200 ships"):
        scene.join(name="Late", side="Red", design=CORE)


def test_a_malformed_fighter_is_refused_by_its_place_and_a_design_comes_before_a_stock_one():
    with pytest.raises(FormatError, match="ship 1, fighters 1"):
        Scene("tiles", change={"Vigil": {"fighters": [{}]}})
    assert Scene("tiles", change={"Hulk": {"stock": "Wasp"}})["Hulk.tiles"] == 49


@pytest.mark.parametrize(("text", "tiles"), [("H,B\nE", "HB\nE."), ("H  B\nE R", "HB\nER")])
def test_a_row_may_be_short_of_separators_and_ragged_spaces_mark_no_empty_cell(text, tiles):
    assert write_tiles(read_tiles(text)) == tiles
