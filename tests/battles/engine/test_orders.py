"""The order reader (C1, C10), on a small grammar of its own."""

import pytest

from battles.engine.errors import Refusal
from battles.engine.grammar import Form
from battles.engine.names import Names
from battles.engine.orders import has_orders, read_orders

FORMS = [
    Form("fire", "fire {power:number} at {target:ship} {count:count}"),
    Form("move", "move {target:ship} to {square:square}"),
    Form("hold", "hold"),
]
SHIPS = ["Raptor", "Raptor II", "Bird of Prey", "Éclair", "U.S.S. Kelvin", "D’kora", "Ra", "Rå"]


def read(text, ships=SHIPS):
    return read_orders(text, FORMS, {"ship": Names("ship", ships)})


def refusal(text, ships=SHIPS):
    with pytest.raises(Refusal) as caught:
        read(text, ships)
    assert caught.value.rule == "C1"
    return str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        "FIRE 2 At rAPTOR X3",
        "  fire \t2\u00a0at   Raptor x3  ",
        "\r\n\r\nfire 2 at Raptor x3\r\n",
        "- fire 2 at Raptor x3",
        "-fire 2 at Raptor x3",
        "* fire 2 at Raptor x3",
        "•\tfire 2 at Raptor x3",
        "1. fire 2 at Raptor x3",
        "12) fire 2 at Raptor x3",
        "fire 2 at Raptor x3.",
        "fire 2 at Raptor X 3",
        "fire 2 at Raptor ×3",
        "fire 2 at Raptor×3",
        "fire 2 at Raptor × 3",
        'fire 2 at "Raptor" x3',
        "fire 2 at 'Raptor' x3",
        "fire 2 at “Raptor” x3",
        "fire 2 at ‘Raptor’ x3",
        "\ufefffire 2 at Rap\u200btor x3",
        "ｆｉｒｅ ２ at Raptor x３",
    ],
)
def test_typed_forms_mean_the_same(typed):
    (order,) = read(typed)
    assert order.details == {"power": 2, "target": "Raptor", "count": 3}
    assert order.text == "fire 2 at Raptor x3"


@pytest.mark.parametrize("square", ["D7", "d7", "D-7", "D 7", "d - 7", "D–7", "D07", "D7."])
def test_squares(square):
    assert read(f"move Raptor to {square}")[0].details["square"] == "D7"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("bird", "Bird of Prey"),
        ("“bird  of p”", "Bird of Prey"),
        ("raptor", "Raptor"),
        ("raptor i", "Raptor II"),
        ("eclair", "Éclair"),
        ("E\u0301CL", "Éclair"),
        ("u.s.s.", "U.S.S. Kelvin"),
        ("d'kora", "D’kora"),
        ("ra", "Ra"),
        ("rå", "Rå"),
    ],
)
def test_names_and_their_beginnings(typed, name):
    assert read(f"fire 1 at {typed}")[0].details["target"] == name


def test_a_whole_name_beats_a_count_unless_quotes_say_otherwise():
    orders = read('fire 1 at Raptor x2\nfire 1 at "Raptor" x2\nfire 1 at Raptor x2 x3', ["Raptor", "Raptor x2"])
    aims = [(order.details["target"], order.details["count"]) for order in orders]
    assert aims == [("Raptor x2", 1), ("Raptor", 2), ("Raptor x2", 3)]


def test_an_ambiguous_name_lists_its_candidates_up_to_a_point():
    assert refusal("fire 1 at rap") == "Line 1: “rap” could be Raptor or Raptor II."
    assert refusal("fire 1 at p", [f"Pod {number}" for number in range(20)]).endswith("Pod 7 or 12 more.")


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("hodl", "hold"),
        ("fier 2 at Raptor", "fire 2 at Raptor"),
        ("fire 2 Bird", "fire 2 at Bird of Prey"),
        ("fire 2 at Raptr x2", "fire 2 at Raptor x2"),
        ("fire -1 at Bird", "fire 1 at Bird of Prey"),
        ("fire 1.5 at Bird", "fire 1 at Bird of Prey"),
    ],
)
def test_a_refusal_has_the_line_and_the_nearest_order(typed, nearest):
    message = refusal(f"hold\r\n\r\n{typed}")
    assert message.startswith("Line 3: ")
    assert message.endswith(f"“{nearest}”.")


def test_limits_are_met_exactly_and_named_when_passed():
    assert len(read("hold\n\n" * 500)) == 500
    assert "500 order lines" in refusal("hold\n" * 501)
    assert read("fire 1,000 at Bird x1,000")[0].details == {"power": 1000, "target": "Bird of Prey", "count": 1000}
    assert "1 to 1,000" in refusal("fire 1 at Bird x1001")
    assert "1 to 1,000" in refusal("fire 1 at Bird x0")
    assert "300 characters" in refusal(f"fire {'9' * 5000} at Bird")


@pytest.mark.parametrize("text", ["", " \r\n\t", "-", "1.\n2.", "\u00a0\u200b"])
def test_blank_lines_and_bare_bullets_are_only_talk(text):
    assert not has_orders(text)
    assert read(text) == []


def test_a_post_may_reach_each_limit_and_blank_lines_do_not_count():
    assert len(read("hold\n \n\n" * 500)) == 500
    assert read("fire 2 at Raptor x1,000")[0].details["count"] == 1000
    assert read(f"fire {'1':0>285} at Raptor")[0].details["power"] == 1


def test_one_order_among_blank_lines_is_not_talk():
    assert has_orders("\nhold\n")


@pytest.mark.parametrize(("ships", "ending"), [(8, "Pod 7 or Pod 8."), (9, "Pod 8 or 1 more.")])
def test_a_name_that_fits_many_is_refused_with_the_first_eight(ships, ending):
    assert refusal("fire 2 at Pod", [f"Pod {number}" for number in range(1, ships + 1)]).endswith(ending)


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("move Raptor", "move Raptor to D7"), ("go Raptor to D7", "move Raptor to D7"), ("fire hold", "fire 1 at Raptor")],
)
def test_the_nearest_order_keeps_the_verb_or_else_is_the_most_alike(typed, nearest):
    assert f"The nearest is “{nearest}”" in refusal(typed)


def test_a_whole_name_and_a_count_win_over_the_beginning_of_a_longer_name():
    assert read("fire 2 at Raptor x3", ["Raptor", "Raptor x30"])[0].details["target"] == "Raptor"


def test_a_name_is_not_respelt_as_a_keyword():
    forms = [Form("fire", "fire {weapon:weapon} at {target:ship}"), Form("hold", "hold")]
    with pytest.raises(Refusal, match="The nearest is “fire beam at Holder”"):
        read_orders(
            "fre beam at hold", forms, {"ship": Names("ship", ["Ra", "Holder"]), "weapon": Names("weapon", ["beam"])}
        )


@pytest.mark.parametrize("typed", ["move Raptor to D - 7 7", "fire 2 2 at Raptor"])
def test_a_square_or_a_number_takes_no_more_words_than_it_needs(typed):
    assert "is not an order" in refusal(typed)
