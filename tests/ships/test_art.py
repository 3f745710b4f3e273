"""A GM's own art, on the board and the sheet of each ship game."""

import pytest

from battles.games import GAMES
from battles.models import Thread
from battles.pictures.models import Picture
from battles.referee import muster
from ships.shipyard.models import ShipDesign
from tests.support.cast import signed_in, viewer
from tests.support.pages import fill, read
from tests.support.pictures import upload
from tests.support.secrecy.initiative import fix_dice

pytestmark = pytest.mark.django_db


def chosen(user, url):
    fill(signed_in(user), url, picture=upload())
    return Picture.objects.latest("pk").get_absolute_url()


def art_on(user, thread):
    """On the board, and on the sheets."""
    page = read(user, thread.get_absolute_url())
    return {image["href"] for image in page.find("image")}, {image["src"] for image in page.find("img")}


def mustered(cast, rules, user, **fields):
    form = GAMES[rules].unit_form(cast.campaign, user.pk, {"name": "Ghost"} | fields)
    assert form.is_valid()
    return form.unit()


@pytest.mark.parametrize(
    ("rules", "scenario", "chooser"),
    [
        ("power", "border-duel", "ship-classes/picture/?name=Federation+Cruiser"),
        ("initiative", "knife-fight", "initiative-classes/picture/?name=Frigate"),
        ("tiles", "frigate-duel", "designs/picture/?design=stock-vigil"),
    ],
)
def test_a_stock_ships_picture_goes_into_a_scenario_and_is_on_its_board_and_sheet(cast, rules, scenario, chooser):
    home = cast.campaign.get_absolute_url()
    art = chosen(cast.gwen, home + chooser)
    fill(signed_in(cast.gwen), f"{home}battles/new/?rules={rules}&scenario={scenario}")
    thread = Thread.objects.get()
    muster.seat_computer(viewer(cast.gwen, thread))
    muster.start(viewer(cast.gwen, thread))
    assert art_on(cast.gwen, thread) == ({art}, {art})


def test_a_hidden_ships_picture_is_as_hidden_as_the_ship(cast, monkeypatch):
    art = chosen(cast.gwen, f"{cast.campaign.get_absolute_url()}initiative-classes/picture/?name=Stealth+Ship")
    thread, ghost = cast.muster("initiative"), mustered(cast, "initiative", cast.ada, ship_class="Stealth Ship")
    fix_dice(monkeypatch)
    muster.enlist(viewer(cast.ada, thread), ghost | {"side": "Earth"})
    muster.enlist(viewer(cast.kor, thread), {"name": "Hound", "side": "Klingon", "class": "Frigate"})
    muster.start(viewer(cast.ada, thread))
    assert art_on(cast.ada, thread) == ({art}, {art})
    assert art not in read(cast.kor, thread.get_absolute_url()).html


def test_a_tile_ship_takes_the_gms_picture_or_else_its_designs_own_if_all_can_see_that(cast):
    design = ShipDesign.objects.create(owner=cast.ada, name="Gnat", text=".L.\nBRE")
    fields = {"design": design.key, "fighter": "stock-wasp", "facing": "bow"}
    own = chosen(cast.ada, f"{design.get_absolute_url()}picture/")
    assert "art" not in mustered(cast, "tiles", cast.ada, **fields)
    ShipDesign.objects.update(shared=True)
    assert mustered(cast, "tiles", cast.ada, **fields)["art"] == own
    gms = chosen(cast.gwen, f"{cast.campaign.get_absolute_url()}designs/picture/?design={design.key}")
    assert mustered(cast, "tiles", cast.ada, **fields)["art"] == gms
