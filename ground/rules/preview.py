"""A draft turn: how the battle would stand after it, and what could be ordered next."""

from collections.abc import Iterator, Sequence

from battles.engine.errors import Refusal
from battles.engine.orders import Order
from battles.engine.protocol import Aim, Forecast, Offer, Preview
from battles.engine.wording import counted, listed, plural
from ground.rules.cards import card_for
from ground.rules.fire import targets_of, unready
from ground.rules.movement import can_move
from ground.rules.offers import DEPLOY, Actor, may_act, offers_for
from ground.rules.posting import Post
from ground.rules.state import GroundState, Group, Ship, Stage
from ground.rules.turns import NEXT_STEP, is_approaching

TURN = "Turn"
MOVE_ON = "+"  # after a focus: the next that has something to do, if this one has finished


class Plan(Preview, frozen=True, kw_only=True):
    battle: GroundState  # as the draft would leave it
    side: str
    actors: Sequence[Actor] = ()
    chosen: Actor | None = None


def preview(battle: GroundState, seats: Sequence[str], text: str, now: int, focus: str = "") -> Plan:
    post, refusal, unused = Post(battle, seats), None, ""
    side, lines, last = post.side.name, list[Forecast](), None
    try:
        for order in post.read(text):
            told, idle = len(post.events), ""
            if order.verb == "done":
                idle, unused = _idleness(post.battle, side), _unused(post.battle, side)
            post.obey(order)
            lines.append(card_for(order, post.events[told:], idle))
            last = order
    except Refusal as refused:
        refusal = refused
    after = post.battle
    is_open = not after.winner and post.side.is_in and not after.is_suspended
    actors = actors_of(after, side) if is_open else []
    chosen = _choose(after, side, actors, focus, last)
    offers = offers_for(after, chosen, side) if chosen else []
    if is_open and (after.turn == side or after.turns == battle.turns):
        offers += _turn_offers(post)
    # Those that the draft has used up stay in the list, so that no other slides into their place.
    earlier = actors_of(battle, side) if lines else []
    listed_actors = {actor.id: actor.name for actor in (*earlier, *actors)}
    busy = {actor.id for actor in actors if _has_work(after, side, actor)}
    return Plan(
        lines=lines,
        refusal=refusal,
        summary=_summary(after, side) if is_open else "",
        offers=offers,
        choices=list(listed_actors.items()),
        places={actor.id: actor.at for actor in actors if not isinstance(actor, Ship) and actor.at},
        finished=frozenset(listed_actors.keys() - busy),
        focus=chosen.id if chosen else "",
        unused=unused,
        battle=after,
        side=side,
        actors=actors,
        chosen=chosen,
    )


def actors_of(battle: GroundState, side: str) -> list[Actor]:
    """All that could be given an order now. Crews and guns are listed only while they have a shot to take."""
    if battle.turn != side and not is_approaching(battle, side):
        return []
    troops = [group for group in battle.living(side) if not group.in_transit]
    actors: list[Actor] = [group for group in troops if not group.is_crew]
    if may_act(battle, side):
        guns = [structure for structure in battle.structures.values() if structure.holder == side and structure.is_gun]
        actors += [crew for crew in troops if crew.is_crew and has_shot(battle, crew)]
        actors += [gun for gun in guns if has_shot(battle, gun)]
        actors += [ship for ship in battle.ships.values() if ship.side == side and ship.can_strike]
    return actors


def has_shot(battle: GroundState, actor: Actor) -> bool:
    if isinstance(actor, Ship):
        return actor.can_strike
    return not unready(battle, actor) and any(targets_of(battle, actor))


def _has_work(battle: GroundState, side: str, actor: Actor) -> bool:
    if isinstance(actor, Group) and not actor.at:
        return True
    return may_act(battle, side) and ((isinstance(actor, Group) and can_move(battle, actor)) or has_shot(battle, actor))


def _choose(battle: GroundState, side: str, actors: list[Actor], focus: str, last: Order | None) -> Actor | None:
    ids, moves_on = [actor.id for actor in actors], focus.endswith(MOVE_ON)
    if moves_on and last and last.verb == "split" and str(battle.serial) in ids:
        return actors[ids.index(str(battle.serial))]
    if focus in ids:
        return actors[ids.index(focus)]
    start = ids.index(focus[:-1]) if moves_on and focus[:-1] in ids else 0
    return next((actor for actor in actors[start:] + actors[:start] if _has_work(battle, side, actor)), None)


def _idleness(battle: GroundState, side: str) -> str:
    """The warning that goes with `done`. A crew fires by itself."""
    if not may_act(battle, side):
        return ""
    actors = [actor for actor in actors_of(battle, side) if not (isinstance(actor, Group) and actor.is_crew)]
    still = [actor.name for actor in actors if isinstance(actor, Group) and not actor.moved and not actor.fired]
    armed = [actor.name for actor in actors if actor.name not in still and has_shot(battle, actor)]
    clauses = []
    if still:
        clauses.append(f"{listed(still)} {plural(len(still), 'has', 'have')} not acted")
    if armed:
        clauses.append(f"{listed(armed)} could still fire")
    return "; ".join(clauses)


def _unused(battle: GroundState, side: str) -> str:
    if not may_act(battle, side):
        return ""
    troops = [group for group in battle.living(side) if group.at and not group.is_crew]
    still = sum(not (group.moved or group.fired) for group in troops)
    return f"{_idleness(battle, side)}." if 2 * still > len(troops) else ""


def _turn_offers(post: Post) -> Iterator[Offer]:
    battle, side = post.battle, post.side.name
    if not is_approaching(battle, side):
        if battle.turn == side and not battle.unplaced(side):
            note = _idleness(battle, side)
            yield Offer(group=TURN, label="Done", kind="done", order="done", note=note, button="done")
    elif battle.stage is not Stage.CUTTING and not post.stepped:
        step = NEXT_STEP[battle.stage]
        note = "Preps and launches the shuttles" if battle.stage is Stage.READY else "Starts on the hull"
        yield Offer(group=TURN, label=step.capitalize(), kind=DEPLOY, order=step, note=note, button="done")
    elif battle.deck and battle.turn == side and not post.stepped:
        aims = [Aim(square, square, battle.deck.rooms[square]) for square in battle.deck.breaches]
        yield Offer(group=TURN, label="Breach", kind=DEPLOY, order="breach {n}", aims=aims, direct=True, button="done")
    if not post.side.offers_draw:
        yield Offer(group=TURN, label="Offer a draw", kind="draw", order="offer draw")
    yield Offer(group=TURN, label="Surrender", kind="surrender", order="surrender")


def _summary(battle: GroundState, side: str) -> str:
    if battle.turn != side or is_approaching(battle, side):
        return ""
    if unplaced := battle.unplaced(side):
        return f"{counted(len(unplaced), 'group')} to deploy"
    troops = [group for group in battle.living(side) if group.at and not group.is_crew]
    acted = sum(group.moved or group.fired for group in troops)
    return f"{acted} of {counted(len(troops), 'group')} acted" if battle.round and troops else ""
