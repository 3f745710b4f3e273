"""The ground games, played by pointing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from battles.engine.controls import DONE, FIRE_ALL, REPEAT, Button, ControlScheme, Hint, Shortcut
from battles.engine.errors import Refusal
from battles.engine.protocol import Aim
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ground.rules import fire
from ground.rules.grid import SQUARES
from ground.rules.movement import can_move
from ground.rules.offers import DEPLOY, MOVE, may_act
from ground.rules.ordering import spelt
from ground.rules.posting import Post, side_for
from ground.rules.preview import MOVE_ON, Plan
from ground.rules.state import GroundState, Group, Ship, Stage
from ground.rules.turns import begin_turn

ADVANCE = Button("advance", "Advance", MOVE)
BUTTONS = (ADVANCE, FIRE_ALL, Button("split", "Split", "crew"), REPEAT, DONE)
ANYWHERE = [Aim(square, square) for square in SQUARES]
TOGETHER = "Together"


def shortcuts(plan: Plan) -> list[Shortcut]:
    if not may_act(plan.battle, plan.side):
        return []
    return [*_volleys(plan), *_advances(plan)]


def _advances(plan: Plan) -> Iterator[Shortcut]:
    groups = [actor for actor in plan.actors if isinstance(actor, Group) and can_move(plan.battle, actor)]
    if groups:
        yield Shortcut(
            group=TOGETHER,
            label="Advance toward",
            order="",
            note="Tap a group’s name to leave it behind",
            kind=MOVE,
            aims=ANYWHERE,
            button=ADVANCE.key,
            members={group.id: f"move {spelt(group.name)} toward {{n}}" for group in groups},
        )


def _volleys(plan: Plan) -> Iterator[Shortcut]:
    battle = plan.battle
    firers: dict[str, list[str]] = {}
    squares = {}
    for actor in plan.actors:
        if isinstance(actor, Ship) or fire.unready(battle, actor):
            continue
        for target in fire.targets_of(battle, actor):
            firers.setdefault(target.name, []).append(actor.name)
            squares[target.name] = target.at
    if firers:
        yield Shortcut(
            group=TOGETHER,
            label="Fire everything at",
            order="",
            note="Each fires in turn, until nothing is left of it",
            kind=FIRE_ALL.icon,
            aims=[Aim(name, squares[name], f"{counted(len(able), 'unit')} in range") for name, able in firers.items()],
            button=FIRE_ALL.key,
            write=partial(_volley, plan, firers),
        )


def _volley(plan: Plan, firers: dict[str, list[str]], target: str) -> str:
    post = Post(plan.battle, [plan.battle.sides[plan.side].id])
    lines = []
    for firer in firers[target]:
        line = f"fire {spelt(firer)} at {spelt(target)}"
        if post.battle.winner:
            break
        with suppress(Refusal):
            post.obey(next(post.read(line)))
            lines.append(line)
    return "\n".join(lines)


def next_turn(battle: GroundState, seats: Sequence[str]) -> GroundState:
    if not battle.round or battle.stage is not Stage.FIGHTING:
        return battle
    resolution = Resolution(battle)
    begin_turn(resolution, side_for(battle, seats).name)
    return resolution.battle


def scheme(*hints: Sequence[Hint]) -> ControlScheme:
    return ControlScheme(
        prompt="Choose a group, and then tap a lit square or a marked target.",
        buttons=lambda plan: BUTTONS,
        shortcuts=shortcuts,
        chooses_targets=False,
        next_focus=lambda plan: plan.focus + MOVE_ON,
        next_turn=next_turn,
        hints=hints,
    )


END_TURN = Hint("done", "This ends your turn.")
TAKE_AIM = Hint("all", "There are no dice, so each card shows its exact kills before you post.")
GROUND_SCHEME = scheme(
    [Hint(DEPLOY, "Tap a lit square to land each group in turn."), END_TURN],
    [Hint("advance", "Send all your groups toward one square. Or tap a lit square to move one."), END_TURN],
    [
        TAKE_AIM,
        Hint("advance", "Make for the gold buildings. Infantry who hold both of them start the countdown."),
        END_TURN,
    ],
)
DECK_SCHEME = scheme(
    [Hint("done", "Getting aboard takes three posts. First, launch.")],
    [Hint("done", "Now cut into the hull.")],
    [
        Hint(DEPLOY, "Tap a lit square of the hull to breach there."),
        Hint("advance", "Advance toward the bridge: enough boarders on it win."),
        END_TURN,
    ],
    [TAKE_AIM],
)
