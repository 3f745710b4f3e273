"""Every kind of page, on a dark desktop and a light 360 px phone. A new route joins by being in the table of routes."""

from datetime import time

import pytest
from django.urls import reverse

from battles.forum import editing
from battles.gm import moderation
from battles.models import Campaign, Seat
from battles.prose.colours import TONES
from battles.referee import muster, posting
from battles.referee.pace import Pace
from spacewars.accounts.models import User
from tests.browser.conftest import DESKTOP, PHONE
from tests.support import fights
from tests.support.browser.access import SCRIPT, faults
from tests.support.cast import RAPTOR, VIGIL, post, viewer
from tests.support.routes import ROUTES
from tests.support.routes.route import VISITORS
from tests.support.world import World

COLOURS = " ".join(f"[color={tone.replace('amber', 'gold')}]{tone}[/color]" for tone in TONES)
STORY = f"[quote=Kor]Yield.[/quote]\n{COLOURS} [url=https://example.org]a link[/url] {'w' * 200}\n/roll 2d6"
LOOKS = [
    "color-contrast",
    "link-in-text-block",
    "target-size",
    "scrollable-region-focusable",
    "link-name",
    "button-name",
]
PARTS = 3  # so that the workers can share the tour


def tour(visit, stops):
    """The faults of each user's pages. On the phone, only the rules that a theme or a width can break are run again."""
    pages, found = {}, {}
    for user, path in stops:
        if user not in pages:
            pages[user] = visit(user, "/rules/campaigns/")
            pages[user].add_init_script(SCRIPT)  # which is then sent and compiled only once
        page = pages[user]
        for screen in (DESKTOP, PHONE):
            page.set_viewport_size(screen["viewport"])
            page.emulate_media(color_scheme=screen["color_scheme"])
            if screen is DESKTOP:
                page.goto(path)
            found[user, path] = faults(page) if screen is DESKTOP else found[user, path] + faults(page, LOOKS)
        for tab in page.locator(".tab-bar :is(#tab-story, #tab-sheets)").all():
            tab.click()
            found[user, path] += faults(page, LOOKS)
    return {stop: wrong for stop, wrong in found.items() if wrong}


@pytest.mark.parametrize("part", range(PARTS))
def test_every_route_that_gives_a_page(cast, visit, part):
    Campaign.objects.update(vets_designs=True)
    world, stops = World(cast), []
    for name, route in list(ROUTES.items())[part::PARTS]:
        allowed = [item for item in ("gm", "owner", "stranger") if route.get[VISITORS.index(item)] == "o"]
        if allowed:
            path = reverse(name, args=world.targets[route.of][0][0]) + route.query
            response, _ = world.ask(allowed[0], "get", path, None)
            if response.content.lstrip().startswith(b"<!DOCTYPE html>"):
                stops.append(({"gm": cast.gwen, "owner": cast.ada}.get(allowed[0]), path))
    assert len(stops) > 20
    assert tour(visit, stops) == {}


def test_the_battle_page_of_every_game(cast, visit):
    threads = [fights.fight(fights.begin(cast, rules), 4) for rules in fights.SCENARIOS]
    threads += [cast.muster("tiles"), cast.muster()]
    muster.enlist(viewer(cast.ada, threads[-2]), VIGIL, first_seat_only=True)
    muster.enlist(viewer(cast.kor, threads[-1]), RAPTOR)
    assert tour(visit, [(cast.ada, thread.get_absolute_url()) for thread in threads]) == {}


def test_pages_with_something_of_everything_on_them(cast, visit):
    User.objects.filter(pk=cast.gwen.pk).update(is_superuser=True)
    nights = {"quiet_from": time(23), "quiet_until": time(7), "quiet_zone": "Europe/London"}
    duel = cast.duel(accuracy="dice", pacing="rounds", pace=Pace(deadline_hours=24, grace_minutes=60, **nights))
    shot = post(cast.kor, duel, "fire beam 4 at Enterprise x3\nfire photon at Enterprise x2", STORY)
    editing.edit(viewer(cast.kor, duel), shot, STORY + "\nMore.")
    question = post(cast.ada, duel, text="ask gm can I hide behind the moon?", to="gm", out_of_character=True)
    moderation.complain(viewer(cast.ada, duel), shot, "Too colourful.")
    Seat.objects.filter(player=cast.ada).update(missed=2)
    posting.set_standing_orders(viewer(cast.ada, duel), Seat.objects.get(player=cast.ada).key, "hold")

    stops = [(None, path) for path in ("/", "/nowhere/")]
    stops += [(cast.ada, path) for path in ("/", duel.get_absolute_url(), cast.discussion(STORY).get_absolute_url())]
    stops += [(cast.gwen, path) for path in ("/gm/", f"/posts/{question.key}/answer/?unit=Raptor")]
    stops += [(cast.gwen, "/accounts/invitations/"), (cast.kor, f"/posts/{shot.key}/history/")]
    assert tour(visit, stops) == {}


def test_the_header_fits_a_phone_in_any_font(cast, visit):
    """Wider letters stand in for a face that this machine does not have."""
    User.objects.filter(pk=cast.ada.pk).update(username="W" * 40)
    for user in (None, cast.ada):
        page = visit(user, "/rules/", **PHONE)
        for spacing in ("0", ".12em", ".3em"):
            page.evaluate("(wide) => (document.querySelector('.masthead').style.letterSpacing = wide)", spacing)
            links = page.locator(".masthead a").evaluate_all("(all) => all.map((a) => a.getBoundingClientRect())")
            assert [link for link in links if link["left"] < 0 or link["right"] > 360] == []
