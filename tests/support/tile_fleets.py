"""Large tile battles."""

from battles.games import GAMES
from battles.models import Seat
from battles.referee import muster
from tests.support.cast import viewer

STOCK = {"tiles": {"stock": "Sovereign"}, "power": {"class": "Federation Cruiser"}, "initiative": {"class": "Cruiser"}}


def fleets(cast, size, game="tiles", **ship):
    """Ships 0, 2, 4… are Earth's and the odd ones Kor's. Amy holds Earth's but for Ship 0, which Ada brings last."""
    sides = ("Earth", "Klingon")
    first, *others = [STOCK[game] | ship | {"name": f"Ship {n}", "side": sides[n % 2]} for n in range(size)]
    thread = muster.open_battle(
        cast.ada.pk, cast.campaign.pk, GAMES[game], title="Armada", sides=sides, setup={"ship": others}
    )
    for side, user in zip(sides, (cast.amy, cast.kor), strict=True):
        Seat.objects.filter(battle_id=thread.pk, side=side).update(player=user)
    muster.enlist(viewer(cast.ada, thread), first)
    muster.start(viewer(cast.ada, thread))
    return thread
