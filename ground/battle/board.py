"""What the board's templates draw: the battle as it stands, or as a commander's draft would leave it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.engine.events import Mark
from battles.engine.protocol import Offer
from battles.visibility.battles import Controls, VisibleBattle
from ground.battle import plot, roster
from ground.maps import picture
from ground.rules.bombardment import RADIUS
from ground.rules.deployment import heart
from ground.rules.ending import BRIDGE_PARTY, TURNS_TO_RETAKE, on_the_bridge
from ground.rules.grid import SQUARES, crow_flies, distance
from ground.rules.offers import DEPLOY, ENTER, FIRE, MOVE, TOWARD
from ground.rules.preview import Plan
from ground.rules.routes import barred_to, going
from ground.rules.state import GroundState, Group, Ship, Side, Stage

LIGHTS = {DEPLOY: "reach", MOVE: "reach", TOWARD: "partway", ENTER: "door", FIRE: "mark"}
IN_SIGHT = 5  # squares


@dataclass(frozen=True)
class Army:
    side: Side
    role: str
    livery: plot.Livery
    lines: list[roster.Line]


@dataclass(frozen=True)
class Board:
    battle: GroundState
    colours: Mapping[str, str]
    marks: Sequence[Mark]
    scope: str = "board"  # keeps the ids of two drawings on one page apart
    plan: Plan | None = None

    view_box = picture.VIEW_BOX
    bridge_party = BRIDGE_PARTY

    @cached_property
    def liveries(self) -> dict[str, plot.Livery]:
        shapes = {self.battle.attacker: "square", self.battle.defender: "shield"}
        return {
            side: plot.Livery(self.colours.get(side, "grey"), shapes.get(side, "round")) for side in self.battle.sides
        }

    @property
    def layer(self) -> picture.Layer:
        deck, field = self.battle.deck, self.battle.field
        if deck:
            return picture.of_battles_deck(deck)
        return picture.of_ground(self.battle.armoury, field.terrain, field.landing)

    @property
    def grounds(self) -> str:
        """What each square is, in reading order, as JSON."""
        if deck := self.battle.deck:
            return json.dumps([deck.rooms.get(square, "space") for square in SQUARES])
        field, terrains = self.battle.field, self.battle.armoury.terrains
        return json.dumps([terrains[field.terrain_at(square)].name for square in SQUARES])

    @property
    def counters(self) -> list[plot.Counter]:
        return list(plot.counters(self.battle, self.liveries, self.plan.focus if self.plan else "", self.marks))

    @property
    def buildings(self) -> list[plot.Building]:
        return list(plot.buildings(self.battle, self.liveries))

    @property
    def bubbles(self) -> list[tuple[int, int]]:
        return [plot.centre(square) for square in sorted(self.battle.shielded)]

    @property
    def breach(self) -> tuple[int, int] | None:
        return plot.centre(self.battle.breach) if self.battle.breach else None

    @cached_property
    def traces(self) -> list[plot.Trace]:
        return list(plot.traces(self.marks))

    @property
    def armies(self) -> list[Army]:
        battle = self.battle
        roles = {battle.attacker: "boarding" if battle.deck else "attacking", battle.defender: "defending"}
        return [
            Army(side, roles.get(name, "against all"), self.liveries[name], list(roster.lines(battle, name)))
            for name, side in battle.sides.items()
        ]

    @property
    def countdown(self) -> list[bool]:
        """A pip for each of the defender's turns, lit while it is still to come."""
        if not self.battle.countdown:
            return []
        return [turn < self.battle.countdown for turn in range(TURNS_TO_RETAKE)]

    @property
    def objectives_held(self) -> int:
        return sum(
            structure.stands and structure.holder == self.battle.defender for structure in self.battle.objectives
        )

    @property
    def on_the_bridge(self) -> int:
        return on_the_bridge(self.battle)

    @property
    def steps(self) -> list[tuple[str, bool]]:
        """The approach to a ship, and which of its posts are made."""
        made = list(Stage).index(self.battle.stage)
        steps = [(step, index < made) for index, step in enumerate(("launch", "cut", "breach"))]
        return [] if self.battle.stage is Stage.FIGHTING else steps

    # The rest is for a commander who is planning.

    @property
    def offers(self) -> Sequence[Offer]:
        return self.plan.offers if self.plan else ()

    @property
    def chosen(self) -> roster.Line | None:
        return roster.line_for(self.battle, self.plan.chosen) if self.plan and self.plan.chosen else None

    @property
    def ring(self) -> str:
        return plot.tiles([line.at], -2) if (line := self.chosen) and line.at else ""

    @property
    def blast(self) -> int:
        return RADIUS if self.plan and isinstance(self.plan.chosen, Ship) else 0

    @property
    def lights(self) -> list[tuple[str, str]]:
        lit = [(LIGHTS[offer.kind], offer.aims) for offer in self.offers if offer.kind in LIGHTS and offer.aims]
        lit.sort(key=lambda pair: list(LIGHTS.values()).index(pair[0]))
        return [(light, plot.tiles(dict.fromkeys(aim.place for aim in aims))) for light, aims in lit]

    @property
    def routes(self) -> list[tuple[str, str]]:
        """The way that the chosen group would take to each square in its reach."""
        group = self.plan and self.plan.chosen
        if not isinstance(group, Group):
            return []
        ground, barred = going(self.battle, group.unit), barred_to(self.battle, group)
        goals = [aim.place for offer in self.offers if offer.kind in (MOVE, TOWARD) for aim in offer.aims]
        return [(goal, plot.through([group.at, *way])) for goal in goals if (way := ground.way(group, goal, barred))]

    @property
    def action(self) -> str:
        """The squares that a small screen should open on: the commander's own, or else the last turn's."""
        own = self.plan.actors if self.plan else ()
        squares = [actor.at for actor in own if isinstance(actor, Group) and actor.at]
        lit = [aim.place for offer in self.offers if offer.kind in LIGHTS for aim in offer.aims]
        if lit and not squares:
            # Nobody has landed. The whole shore or hull would not fit, so it is the part nearest to the prize.
            prize = heart(self.battle)
            nearest = min(lit, key=lambda square: crow_flies(square, prize))
            lit = [square for square in lit if distance(square, nearest) <= IN_SIGHT]
        standing = [group.at for group in self.battle.on_map() if not group.is_crew]
        return plot.box_around([*squares, *lit] or standing or SQUARES)


def draw(visible: VisibleBattle[GroundState]) -> Board:
    if visible.retold:
        return Board(
            visible.view, visible.colours, visible.marks, f"turn-{visible.view.turns}-{len(visible.view.marks)}"
        )
    return Board(visible.view, visible.colours, visible.view.marks)


def with_draft(board: Board, controls: Controls | None) -> Board:
    """The board as the viewer's draft would leave it."""
    plan = controls and controls.preview
    if not isinstance(plan, Plan):
        return board
    return Board(plan.battle, board.colours, plan.battle.marks, plan=plan)
