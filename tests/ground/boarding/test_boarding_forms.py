import pytest
from django.urls import reverse

from battles.models import Battle
from ground.tables.models import UnitType
from tests.support.boarding import SPACE_GAMES
from tests.support.cast import battle, signed_in

SHIPS = {
    "power": {"ship_class": "NX"},
    "tiles": {"design": "", "facing": "bow", "fighter": ""},
    "initiative": {"ship_class": "Frigate"},
}


def defaults(*forms):
    """What a browser sends for forms that are left as they come."""
    return {field.name: field.value() for form in forms for field in form if field.value() is not None}


@pytest.mark.parametrize("rules", SPACE_GAMES)
def test_a_ship_musters_with_any_of_the_campaigns_infantry(cast, rules):
    UnitType.objects.create(campaign=cast.campaign, name="Marine", kind="infantry", attack=2, range=1, hp=3)
    thread, ada = cast.muster(rules), signed_in(cast.ada)
    url = reverse("enlist", args=[thread.pk])
    form = ada.get(url).context["forms"][0]
    assert list(form.infantry.values()) == ["Droid Infantry", "Sith Warrior", "Standard Infantry", "Marine"]
    sent = SHIPS[rules] | defaults(form) | {"name": "Hunter", "side": "Earth", "troops-sith-warrior": "0"}
    if rules == "tiles":
        sent["fighter"] = form.fields["fighter"].choices[0][1][0][0]

    refused = ada.post(url, sent | {"troops-marine": "-1"})
    assert 'id="infantry" open' in refused.text
    assert "troops-marine" in refused.context["forms"][0].errors
    assert "12 Marine" in ada.post(url, sent | {"troops-marine": "12"}, follow=True).text
    assert battle(thread).setup["ship"][0]["troops"] == {"Marine": 12}


def test_a_battle_is_opened_with_its_boarding_options(cast):
    ada, url = signed_in(cast.ada), reverse("battle-new", args=[cast.campaign.pk]) + "?rules=power"
    context = ada.get(url).context
    sent = defaults(context["form"], context["options"], context["pace"]) | {"title": "Prize money"}
    sent |= {
        "repairs": "table",
        "accuracy": "dice",
        "boarding_systems": "35",
        "boarding_crew": "",
        "deck_battles": "False",
    }
    assert "boarding_deck" in ada.post(url, sent | {"boarding_deck": "Three Fords"}).context["options"].errors
    ada.post(url, sent | {"boarding_deck": "Ring Station"})
    chosen = {"deck_battles": False, "boarding_systems": 35, "boarding_crew": 25, "boarding_deck": "Ring Station"}
    assert Battle.objects.get().setup["options"].items() >= chosen.items()
