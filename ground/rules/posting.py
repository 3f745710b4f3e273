"""A commander's post: each line is checked and carried out on a copy of the battle, which is kept if all pass (C3)."""

from collections.abc import Iterator, Sequence

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.orders import Order, each_order
from battles.engine.protocol import Step
from battles.engine.resolution import Resolution
from ground.rules import boarding, deployment, ending, groups, movement, turns
from ground.rules.bombardment import bombard
from ground.rules.fire import Piece, fire
from ground.rules.grid import crow_flies, read_square
from ground.rules.ordering import ON_DECK, ON_THE_GROUND, rolls
from ground.rules.state import GroundState, Group, Side, Stage

STEPS = ("launch", "cut", "breach")
FORMING_UP = ("split", "merge")
DEPLOYING = (*FORMING_UP, "deploy at", "deploy in", "done")


def side_for(battle: GroundState, seats: Sequence[str]) -> Side:
    for side in battle.sides.values():
        if side.id in seats:
            return side
    raise Refusal("C2", "There is no such seat")


class Post(Resolution[GroundState]):
    def __init__(self, battle: GroundState, seats: Sequence[str]) -> None:
        super().__init__(battle)
        self.side = side_for(self.battle, seats)
        self.names = rolls(self.battle)
        self.was_over = bool(battle.winner)
        self.stepped = False  # D2 allows one step a post

    def read(self, text: str) -> Iterator[Order]:
        return each_order(text, ON_DECK if self.battle.deck else ON_THE_GROUND, self.names)

    def obey(self, order: Order) -> None:
        if self.battle.winner and not self.was_over:
            self.report("C3", f"“{order.text}” is skipped, as the battle is over", EVERYONE)
            return
        try:
            self._require_turn(order.verb)
            self._carry_out(order)
        except Refusal as refusal:
            raise refusal.on_line(order.line) from None
        turns.carry_on(self)

    def _require_turn(self, verb: str) -> None:
        battle, side = self.battle, self.side.name
        if battle.winner:
            raise Refusal("C6", "The battle is over")
        if not self.side.is_in:
            raise Refusal("C2", f"{side} is out of the fight, and gives no more orders")
        if battle.is_suspended:
            raise Refusal("C9", "This battle waits until a linked one is decided")
        if verb in ("surrender", "draw"):
            return
        if verb in STEPS:
            if self.stepped:
                raise Refusal("D2", "Launching, cutting and breaching take a post each")
            boarding.require_step(battle, side, verb)
        elif turns.is_approaching(battle, side):
            if verb not in FORMING_UP:
                raise Refusal("D2", f"You are not aboard yet: the next step is “{turns.NEXT_STEP[battle.stage]}”")
        elif battle.turn != side:
            raise Refusal("G1", f"It is {battle.turn}’s turn")
        elif verb not in DEPLOYING and not battle.round:
            raise Refusal("G1", "Nothing moves or fires until every side has deployed and posted “done”")
        elif verb not in DEPLOYING and (unplaced := battle.unplaced(side)):
            raise Refusal("G1", f"Troops that have landed deploy at the start of the turn: deploy {unplaced[0].name}")

    def _carry_out(self, order: Order) -> None:
        battle, given = self.battle, order.details
        square = read_square(given["square"], _rule_of(order.verb)) if "square" in given else ""
        match order.verb:
            case "move to":
                movement.move_to(self, self._own(given["group"]), square)
            case "move toward":
                movement.move_toward(self, self._own(given["group"]), square)
            case "move along":
                squares = [read_square(square, "G4") for square in given["squares"].split()]
                movement.move_along(self, self._own(given["group"]), squares)
            case "move into":
                movement.move_into(self, self._own(given["group"]), battle.structures[given["structure"]])
            case "deploy at":
                deployment.deploy_at(self, self._own(given["group"]), square)
            case "deploy in":
                deployment.deploy_in(self, self._own(given["group"]), battle.structures[given["structure"]])
            case "fire":
                fire(self, self._firer(given["firer"]), self._piece(given["target"]))
            case "bombard":
                ship = battle.ships[given["ship"]]
                self._require_own(ship.name, ship.side)
                bombard(self, ship, square)
            case "split":
                half = groups.split(self, self._own(given["group"]), given["size"], given["name"])
                self.names["group"].add(half.name)
                self.names["unit"].add(half.name)
            case "merge":
                groups.merge(self, self._own(given["group"]), self._own(given["other"]))
            case "launch" | "cut":
                boarding.approach(self)
                self.stepped = True
            case "breach" if battle.deck:
                boarding.breach(self, battle.deck, square)
            case "done":
                turns.done(self)
            case "surrender":
                ending.surrender(self, self.side)
            case "draw":
                ending.offer_draw(self, self.side)

    def _piece(self, name: str) -> Piece:
        piece = self.battle.groups.get(name) or self.battle.structures.get(name)
        if piece is None:
            raise Refusal("C1", f"There is no longer a group called “{name}”")
        return piece

    def _firer(self, name: str) -> Piece:
        if gun := self.battle.structures.get(name):
            self._require_own(name, gun.holder)
            return gun
        return self._own(name)

    def _own(self, name: str) -> Group:
        group = self.battle.groups.get(name)
        if group is None or not group.count:
            raise Refusal("G3", f"There is nothing left of {name}")
        self._require_own(name, group.side)
        if group.in_transit:
            raise Refusal("G1", f"{name} has only just landed, and deploys at the start of your next turn")
        return group

    def _require_own(self, name: str, side: str) -> None:
        if side != self.side.name:
            raise Refusal("C2", f"{name} is {side}’s, and takes no orders from you")


def _rule_of(verb: str) -> str:
    return {"bombard": "G12", "breach": "D2", "deploy at": "G1"}.get(verb, "G4")


def play(battle: GroundState, seats: Sequence[str], text: str, dice: Dice, now: int) -> Step[GroundState]:
    post = Post(battle, seats)
    for order in post.read(text):
        post.obey(order)
    return post.step()


def expire(battle: GroundState, dice: Dice, now: int) -> Step[GroundState]:
    """C7. Boarders who miss a deadline take their next step, and breach as near to the bridge as they may."""
    if battle.winner or battle.is_suspended:
        raise Refusal("C7", "No deadline is running")
    resolution, side = Resolution(battle), battle.turn
    resolution.report("C7", f"{side} misses the deadline", EVERYONE, Weight.NOTABLE)
    if battle.deck and turns.is_approaching(battle, side):
        if battle.stage is not Stage.CUTTING:
            boarding.approach(resolution)
            return resolution.step()
        bridge = deployment.heart(battle)
        boarding.breach(
            resolution, battle.deck, min(battle.deck.breaches, key=lambda square: crow_flies(square, bridge))
        )
    if not resolution.battle.winner:
        deployment.deploy_the_rest(resolution, side)
        turns.done(resolution)
    return resolution.step()
