import pytest

from battles.engine import limits
from battles.forum import members
from battles.models import Campaign
from ships.power.classes.catalogue import CLASSES
from ships.power.classes.models import ShipClass
from ships.rules.power.stock import STOCK
from tests.support.cast import signed_in
from tests.support.pages import Page, fill, read


@pytest.fixture
def edit(cast):
    gwen = signed_in(cast.gwen)
    return lambda query, **fields: fill(gwen, f"/campaigns/{cast.campaign.pk}/ship-classes/edit/{query}", **fields)


def hulls(campaign):
    return {ship_class.name: ship_class.built.hull for ship_class in CLASSES.of(campaign)}


def test_anyone_can_read_the_stock_list_and_a_gm_is_offered_its_forms(cast):
    url = f"/campaigns/{cast.campaign.pk}/ship-classes/"
    assert [stock.name for stock in STOCK if stock.name not in read(None, url).text] == []
    offered = [bool(read(user, url).find("a", href=f"{url}edit/?copy=NX")) for user in (cast.gwen, cast.ada)]
    assert offered == [True, False]


def test_a_copy_of_each_stock_class_has_all_its_figures(edit):
    for stock in STOCK:
        edit(f"?copy={stock.name}")
        copy = ShipClass.objects.get(name=f"{stock.name} II")
        assert (copy.built, copy.outline, copy.about) == (stock.figures, stock.outline, stock.about)


def test_an_edited_stock_class_stands_in_for_it_in_one_campaign_until_deleted(cast, edit):
    other, stock = members.found(Campaign(name="Rim"), cast.sam.pk), hulls(cast.campaign)
    edit("?name=NX", hull=777)
    assert (hulls(cast.campaign), hulls(other)) == (stock | {"NX": 777}, stock)
    edit("?name=NX", delete="")
    assert hulls(cast.campaign) == stock


def test_a_copy_of_a_class_with_the_longest_name_is_saved_as_it_is_offered(edit):
    name = "N" * limits.NAME_CHARACTERS
    edit("?copy=NX", name=name)
    edit(f"?copy={name}")
    assert ShipClass.objects.filter(name__endswith=" II").exists()


def test_copying_a_campaigns_own_class_leaves_it_alone(cast, edit):
    edit("", name="Tug & <barge>", hull=5, power=1, crew=2)
    edit("?copy=Tug+%26+%3Cbarge%3E", name="Tender", hull=6)
    assert hulls(cast.campaign).items() >= {"Tug & <barge>": 5, "Tender": 6}.items()
    assert "already has a class" in Page(edit("?name=Tender", name="TUG & <barge>")).text


@pytest.mark.parametrize(
    "change",
    [{"hull": 0}, {"hull": 1_000_001}, {"power": -1}, {"crew": "1.5"}, {"crew": ""}, {"name": "x" * 61}, {"borg": "x"}],
)
def test_a_figure_out_of_bounds_is_refused(edit, change):
    assert Page(edit("?copy=NX", **change)).find("ul", **{"class": "errorlist"})
    assert not ShipClass.objects.exists()
