"""Battles of every game, fought through the site's own services by the computer's captains."""

from unittest.mock import patch

from battles.engine import limits
from battles.engine.events import Knowledge
from battles.games import GAMES
from battles.models import Seat
from battles.referee import gm, locking, muster
from tests.support.cast import battle, post, viewer

SCENARIOS = {
    "power": "border-duel",
    "tiles": "frigate-duel",
    "initiative": "knife-fight",
    "ground": "greywood-outpost",
    "deck": "heavy-cruiser",
}
unhurried = patch.object(limits, "POSTS_A_MINUTE", limits.POSTS)


@unhurried
def begin(cast, rules, scenario=None):
    """Ada has the first side and Kor the second. The ids and the secret are fixed, and so the dice."""
    game, ids = GAMES[rules], iter(range(1000))
    setup = dict(game.scenarios[scenario or SCENARIOS[rules]].setup)
    if rules == "power":
        setup["options"] = {"pacing": "rounds"}
    sides = list(dict.fromkeys(seat.side for seat in game.rules.muster(setup)))
    with (
        patch.object(muster, "identified", lambda unit: {**unit, "id": f"{next(ids):08x}"}),
        patch("battles.models.battles.secrets", token_hex=lambda size: "5e" * size),
    ):
        thread = muster.open_battle(
            cast.ada.pk, cast.campaign.pk, game, title=f"The {game.title} at Altair", sides=sides, setup=setup
        )
    for user, side in zip((cast.ada, cast.kor), sides, strict=True):
        for unit in dict.fromkeys(seat.unit for seat in game.rules.muster(battle(thread).setup) if seat.side == side):
            muster.take_seat(viewer(user, thread), f"side/{side}" if game.hidden_units else unit)
    muster.start(viewer(cast.ada, thread))
    return thread


@unhurried
def fight(thread, moves, stories=("",)):
    for move in range(moves):
        stored = battle(thread)
        if stored.phase != "running":
            break
        state = stored.load_state()
        seats = stored.rules.seats(state)
        seat = next(seat for seat in seats if seat.awaited)
        view = stored.rules.view(state, Knowledge(frozenset({seat.side})))
        orders = stored.rules.captain(
            view, [held_seat.key for held_seat in seats if held_seat.unit == seat.unit], stored.at, 0
        )
        player = Seat.objects.get(battle=stored, key=seat.key).player
        post(player, thread, orders, stories[move % len(stories)], unit=seat.unit)
    return thread


def finish(cast, thread, winner=""):
    if battle(thread).phase == "running":
        gm.end(viewer(cast.gwen, thread), winner, "Time.")
    with locking.lock_battle(thread.pk):
        return thread  # entering runs the after-battle step


def archive(cast, thread, winner=""):
    gm.archive(viewer(cast.gwen, finish(cast, thread, winner)), "For the record.")
    return thread
