"""A computer commander for both games. It tries each order on a copy of its view, so none is ever refused."""

from collections.abc import Sequence
from functools import cached_property
from math import inf, sqrt

from battles.engine import limits
from battles.engine.captaincy import whim
from battles.engine.errors import Refusal
from ground.rules import appraisal, bombardment, fire, strategy
from ground.rules.deployment import heart, open_squares
from ground.rules.grid import SQUARES, crow_flies, distance, distances_from
from ground.rules.groups import names_in_use, spare_name
from ground.rules.movement import can_move
from ground.rules.ordering import spelt
from ground.rules.outlook import Outlook, Targets
from ground.rules.posting import Post
from ground.rules.routes import going, going_on_foot
from ground.rules.state import GroundState, Group, Stage, Structure
from ground.rules.structures import room_in
from ground.rules.tables import BUNKER, OBJECTIVES, Kind
from ground.rules.turns import NEXT_STEP, is_approaching, is_awaited

WAVERING = 0.03  # the most that a whim adds to a square's score


def orders(view: GroundState, seats: Sequence[str], temper: int = 0) -> str:
    """One post; empty if the seat is not awaited. Each `temper` makes its close choices differently."""
    captain = _Captain(view, seats, temper)
    if is_awaited(view, captain.side):
        captain.command()
    return "\n".join(captain.lines)


class _Captain:
    def __init__(self, view: GroundState, seats: Sequence[str], temper: int) -> None:
        self.post, self.temper = Post(view, seats), temper
        self.battle, self.side = self.post.battle, self.post.side.name
        self.defends = self.side == view.defender
        self.lines: list[str] = []
        self.dangers: dict[Kind, dict[str, float]] = {}
        self.outlook = Outlook(self.battle, self.side)
        self.targets = Targets(self.battle, self.side)

    def whim(self, *about: object) -> float:
        return whim(self.temper, self.side, about)

    def give(self, line: str, keeps_outlook: bool = False) -> bool:
        if self.battle.winner or (len(self.lines) >= limits.ORDER_LINES - 1 and line != "done"):
            return False
        try:
            for order in self.post.read(line):
                self.post.obey(order)
        except Refusal:
            return False
        self.lines.append(line)
        if not keeps_outlook:
            self.outlook = Outlook(self.battle, self.side)
        return True

    def command(self) -> None:
        battle = self.battle
        if is_approaching(battle, self.side):
            breaching = battle.stage is Stage.CUTTING
            self.give(f"breach {self.way_in()}" if breaching else NEXT_STEP[battle.stage])
            if not breaching:
                return
        if battle.round > 1 and appraisal.is_hopeless(battle, self.side):
            self.give("surrender")
            return
        for group in battle.unplaced(self.side):
            self.deploy(group)
        if battle.round:
            self.bombard()
            for gun in battle.structures.values():
                if gun.holder == self.side:
                    self.shoot(gun)
            for group in sorted(battle.living(self.side), key=lambda group: -group.unit.range):
                if group.at and group.count:
                    self.fight(group)
        self.give("done")

    def way_in(self) -> str:
        battle = self.battle
        steps = going_on_foot(battle)
        left = steps.costs_to(heart(battle))
        breaches = battle.deck.breaches if battle.deck else []
        return min(breaches, key=lambda square: left.get(square, 0) / steps.ticks + 6 * self.whim(square))

    def deploy(self, group: Group) -> None:
        battle = self.battle
        for bunker in battle.of_type(BUNKER) if self.defends and group.unit.range and len(self.lines) < 100 else ():
            if not group.at and group.unit.kind is Kind.INFANTRY and bunker.holder == self.side and bunker.stands:
                self.send(group, bunker, room_in(battle, bunker, self.side), "deploy {} in {}")
        if not group.at:
            self.give(f"deploy {spelt(group.name)} at {self.station(group)}")

    @cached_property
    def remoteness(self) -> dict[str, float]:
        """Of each square from where it likes to deploy: near the heart of the map and, in defence, to the front."""
        centre = heart(self.battle)
        landing = self.battle.field.landing[::3] if self.defends else ()
        found = {}
        for square in SQUARES:
            front = min((distance(square, beach) for beach in landing), default=0)
            found[square] = sqrt(crow_flies(square, centre)) + 0.7 * front
        return found

    def station(self, group: Group) -> str:
        taken = {other.at for other in self.battle.on_map() if not other.inside}
        best, least = "", inf
        for square in open_squares(self.battle, group):
            rank = self.remoteness[square]
            if square in taken:
                rank += 2
            if rank >= least:
                continue  # a whim is dear, and could only add to it
            rank += 3 * self.whim(group.id, square)
            if rank < least:
                best, least = square, rank
        return best

    def send(self, group: Group, structure: Structure, most: int, order: str) -> Group | None:
        """As many of a group as are wanted in a structure."""
        name = group.name
        if group.count > most:
            name = spare_name(names_in_use(self.battle), group.name)
            if not most or not self.give(f"split {spelt(group.name)} {most} as {spelt(name)}"):
                return None
        if not self.give(order.format(spelt(name), spelt(structure.name))) and name != group.name:
            self.give(f"merge {spelt(name)} into {spelt(group.name)}")
        return self.battle.groups[name]

    def bombard(self) -> None:
        battle = self.battle
        for ship in battle.ships.values():
            if ship.side == self.side and ship.can_strike:
                tolls, values = bombardment.tolls(battle, ship, SQUARES), self.outlook.structure_values
                around = {square: bombardment.toll_around(tolls, square) for square in SQUARES}
                safe = {
                    square: appraisal.strike_value(toll, ship, values)
                    for square, toll in around.items()
                    if not toll.friends(self.side)
                }
                if safe and safe[best := max(safe, key=safe.__getitem__)]:
                    self.give(f"bombard {best} with {spelt(ship.name)}")
                    self.targets = Targets(battle, self.side)

    def shoot(self, firer: fire.Piece, at_least: float = 0) -> None:
        """Its best shot, if that is worth so much."""
        battle = self.battle
        if fire.unready(battle, firer):
            return
        value, name = self.targets.best(firer, self.outlook)
        if value > 0 and value >= at_least:
            self.give(f"fire {spelt(firer.name)} at {spelt(name)}")
            target = battle.groups.get(name) or battle.structures[name]
            self.targets.forget(target.at)
            if not battle.sides[fire.side_of(target)].is_in:
                self.targets = Targets(battle, self.side)

    def fight(self, group: Group) -> None:
        if can_move(self.battle, group) and not strategy.is_posted(self.outlook, group):
            self.storm(group)
            if not group.moved:
                self.advance(group)
        self.shoot(group)

    def storm(self, group: Group) -> None:
        """Infantry enter an objective in reach, and send a party into a gun or a bunker that they can clear."""
        battle = self.battle
        if group.unit.kind is not Kind.INFANTRY or not battle.structures:
            return
        reach = {group.at, *going(battle, group.unit).reach(group, self.outlook.barred_to(group))}
        near = [
            structure
            for structure in battle.structures.values()
            if structure.at in reach and structure.stands and structure.name != group.inside
        ]
        prizes = self.outlook.prizes
        for structure in sorted(near, key=lambda one: one.type not in OBJECTIVES):
            defence = sum(group.hp for group in battle.occupants(structure) if group.side != self.side)
            size = min(room_in(battle, structure, self.side), group.count)
            winnable = structure.holder != self.side and size * group.unit.attack >= defence
            worth_it = structure in prizes and (
                self.defends or 3 * strategy.storming_strength(battle, self.side, structure) >= defence
            )
            if worth_it or (winnable and (defence or structure.is_gun)):
                party = self.send(group, structure, size, "move {} into {}")
                if party and party.inside:
                    self.shoot(party)
            if group.moved:
                return

    def advance(self, group: Group) -> None:
        """To the square that best trades a shot, safety and ground gained. It fires first if that is better."""
        battle, kind = self.battle, group.unit.kind
        ground, goal = going(battle, group.unit), strategy.goal(self.outlook, group, self.whim)
        reach = ground.reach(group, self.outlook.barred_to(group))
        left = ground.costs_to(goal)
        distances = distances_from(group.at)
        move = max((distances[square] for square in reach), default=0)
        shots = self.targets.worth_from(group, [group.at, *reach], move, self.outlook)
        self.shoot(group, at_least=max((shots[square] for square in reach), default=0))
        if kind not in self.dangers:
            self.dangers[kind] = appraisal.danger(battle, self.side, kind)
        weight = appraisal.worth(group.unit) * group.count
        # Infantry let the armour go first. Everyone grows bolder while nothing happens, and as a battle drags on.
        escorted = kind is Kind.INFANTRY and self.outlook.has_armour and not battle.countdown
        restlessness = battle.round - battle.last_change + max(battle.round - 8, 0)
        caution = (0.15 + 0.3 * self.whim("caution") + escorted) / (1 + restlessness / 2)
        haste = 0.03 if self.defends and not (self.outlook.prizes or battle.deck) else 0.12
        danger, hp = self.dangers[kind], float(group.hp)

        best, most = group.at, -inf
        for square in (group.at, *reach):
            steps = left[square] / ground.ticks if group.at in left else distance(square, goal)
            shot = 0 if group.fired else shots[square] / weight
            risk = min(danger.get(square, 0) / hp, 1)
            score = shot - caution * risk - haste * steps
            if score + WAVERING <= most:
                continue  # a whim is dear, and could not make up the difference
            score += WAVERING * self.whim(battle.round, group.id, square)
            if score > most:
                best, most = square, score
        if best != group.at:
            self.give(f"move {spelt(group.name)} to {best}", keeps_outlook=not group.inside)
        elif not reach:
            self.give(f"move {spelt(group.name)} toward {goal}")
