"""The preview of a draft, and the orders that could come next. An order is offered only if it passes rehearsal."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import spelt
from battles.engine.protocol import Aim, Forecast, Offer, Preview
from battles.engine.rehearsing import as_far_as_legal
from battles.engine.wording import counted, plural_of
from ships.boarding import parties
from ships.rules.power.draft import Draft
from ships.rules.power.engineering import PARTS, condition
from ships.rules.power.figures import ENGINES, SYSTEMS, Bank
from ships.rules.power.ordering import FORMS, ship_of
from ships.rules.power.state import ADRIFT, PowerState, Ship
from ships.rules.power.turn import Turn
from ships.rules.power.vocabulary import with_names

BUTTONS = {
    "emitters": "emitters",
    **dict.fromkeys(("forward", "aft"), "tubes"),
    **dict.fromkeys(("raise", "repair", "restart"), "defend"),
    **dict.fromkeys(("board", "dock", "boarders some"), "board"),
    **{verb: verb for verb in ("crew", "tow")},
}
WEAPONS = ("emitters", "tubes")
WHOLE_TURNS = ("hold", "board", "send", "dock", "retreat", "return", "warp", "pursue", "escape")  # cheap as they are


class PowerPreview(Preview, frozen=True, kw_only=True):
    turn: Turn  # as the draft would leave it


class Idea(Struct, frozen=True):
    """An order worth trying. `slot` is the detail whose legal range is to be found."""

    group: str
    label: str
    verb: str
    details: dict[str, str | int] = {}
    slot: str = ""
    most: int = 0
    least: int = 1
    sparing: bool = False  # suggest the least, not the most
    icon: str = ""  # if it is not named for the verb
    button: str = ""


def preview(battle: PowerState, seats: Sequence[str], text: str, now: int, focus: str) -> Preview:
    try:
        ship = ship_of(battle, seats)
    except Refusal as refusal:
        return Preview(refusal=refusal)

    draft, problem = as_far_as_legal(partial(Draft, battle, ship, now), text)
    turn, forecasts = draft.turn, draft.forecasts
    others = [other for other in turn.battle.ships.values() if other is not turn.ship]
    present = [other for other in others if other.fighting or other.status in ADRIFT]
    present.sort(key=lambda other: (other.side == ship.side, not other.fighting))
    target = next((other for other in present if other.id == focus), present[0] if present else None)
    budget = turn.spent + turn.available
    damage = f" · up to {turn.most_damage:,} damage" if turn.most_damage else ""
    offers = [offer for idea in _ideas(turn, target) if (offer := _offer(draft, idea))]
    for bank in ship.figures.banks if battle.options.aimed_shots else ():
        if target and (aimed := _aimed_fire(draft, bank, target)):
            offers.insert(sum(offer.group == "Weapons" for offer in offers), aimed)
    return PowerPreview(
        lines=forecasts,
        refusal=problem,
        summary=f"{turn.spent:,} of {budget:,} power{damage}",
        spent=turn.spent,
        budget=budget,
        offers=offers,
        choices=[(other.id, other.name) for other in present],
        places={other.id: other.id for other in present},
        focus=target.id if target else "",
        replaces="\n".join(order.text for order in battle.sealed.get(ship.seat, ())),
        unused=_unused(turn, forecasts, offers),
        turn=turn,
    )


def _unused(turn: Turn, forecasts: Sequence[Forecast], offers: Sequence[Offer]) -> str:
    """On the clock, power that is not spent is kept."""
    is_meant = any(forecast.order.startswith(WHOLE_TURNS) for forecast in forecasts)
    could_fire = any(offer.button in WEAPONS for offer in offers)
    if not turn.battle.by_rounds or is_meant or not could_fire or turn.spent >= turn.available:
        return ""
    return f"{turn.ship.name} could still fire, and {turn.available:,} power would go unused this round."


def _ideas(turn: Turn, target: Ship | None) -> Iterator[Idea]:
    ship, figures = turn.ship, turn.ship.figures
    if target:
        yield from _ideas_about(turn, target)
    yield Idea("Shields and power", "Raise shields", "raise")
    if ship.raised:
        yield Idea("Shields and power", "Lower shields", "lower")
    yield Idea("Shields and power", "Use batteries", "use", slot="power", most=ship.battery)
    yield Idea("Shields and power", "Charge batteries", "charge", slot="power", most=figures.battery - ship.battery)
    yield from _repairs(turn, ship, "Repairs", {})
    for verb in ("retreat", "return", "warp", "escape"):
        yield Idea("Helm", verb.capitalize(), verb)
    yield Idea("Command", "Done", "done", button="done" if turn.battle.winner else "")
    if turn.battle.by_rounds and not turn.resolution.events:
        yield Idea("Command", "Hold", "hold")
    yield Idea("Command", "Declare casualties", "casualties", slot="people", most=ship.crew, sparing=True)
    # A rehearsal does not judge the battle, but an order after the last enemy has gone would only be skipped.
    if len(turn.battle.sides_in_fight()) > 1:
        if ship.side not in turn.battle.draw_offers:
            yield Idea("Command", "Accept draw" if turn.battle.draw_offers else "Offer draw", "draw")
        yield Idea("Command", "Surrender", "surrender")


def _ideas_about(turn: Turn, target: Ship) -> Iterator[Idea]:
    ship, figures = turn.ship, turn.ship.figures
    at: dict[str, str | int] = {"target": target.name}
    armoury = turn.battle.armoury
    for bank in figures.banks:
        kind = armoury.emitters[bank.emitter_type]
        shot: dict[str, str | int] = {**at, "emitter": bank.emitter_type, "count": 1}
        most, least = kind.power_for(bank.emitter_damage), kind.power_for(1)
        yield Idea("Weapons", f"Fire {kind.name}", "emitters", shot, "power", most, least, icon=kind.look)
    torpedoes = armoury.torpedoes
    for key in sorted(dict.fromkeys(figures.torpedoes), key=lambda key: torpedoes[key].damage, reverse=True):
        shot = {**at, "torpedo": key, "count": 1}
        yield Idea("Weapons", f"Fire {torpedoes[key].name}", "forward", shot)
        yield Idea("Weapons", f"Fire aft {torpedoes[key].name}", "aft", shot)
    for verb in ("board", "dock", "tow"):
        yield Idea("Boarding", f"{verb.capitalize()} {target.name}", verb, at)
    carried = parties.spare(turn.battle.ships, ship)
    yield Idea("Boarding", f"Send boarders to {target.name}", "boarders some", at, "troops", carried, icon=parties.ICON)
    fewest = max(1, target.figures.min_crew - target.crew)
    yield Idea("Boarding", f"Crew {target.name}", "crew", at, "people", ship.crew - 1, fewest, sparing=True)
    if (ship.disabled or not ship.fighting) and target.id not in ship.welcomes:
        yield Idea("Boarding", f"Welcome {target.name}", "welcome", at)
    yield from _repairs(turn, target, f"Repairs to {target.name}", at)
    yield Idea("Helm", f"Pursue {target.name}", "pursue", at)


def _repairs(turn: Turn, ship: Ship, group: str, at: dict[str, str | int]) -> Iterator[Idea]:
    whose, name_of = " other" if at else "", turn.battle.armoury.name_of
    for part in PARTS:
        points, maximum = condition(ship, part)
        yield Idea(group, f"Repair {name_of(part)}", f"repair{whose}", at | {"part": part}, "points", maximum - points)
    for system in SYSTEMS:
        if not ship.works(system):
            yield Idea(group, f"Restart {name_of(system)}", f"restart{whose}", at | {"system": system})


def _offer(draft: Draft, idea: Idea) -> Offer | None:
    turn = draft.turn

    def attempt(amount: int) -> str | None:
        return draft.tried(idea.verb, idea.details | ({idea.slot: amount} if idea.slot else {}))

    amounts, suggested = None, 0
    if idea.slot:
        wanted = range(idea.least, min(idea.most, limits.FIGURE) + 1)
        if not wanted or attempt(wanted[0]) is None:
            return None
        amounts = wanted[: bisect_left(wanted, True, key=lambda amount: attempt(amount) is None)]
        suggested = amounts[0] if idea.sparing else amounts[-1]
    note = attempt(suggested)
    if note is None:
        return None
    return Offer(
        group=idea.group,
        label=idea.label,
        order=_written(idea, turn.battle),
        note=note,
        kind=idea.icon or idea.verb.split()[0],
        amounts=amounts,
        suggested=suggested,
        repeats="count" in idea.details,
        places=[turn.battle.named(str(idea.details.get("target", turn.ship.name))).id],
        button=idea.button or BUTTONS.get(idea.verb, ""),
    )


def _aimed_fire(draft: Draft, bank: Bank, target: Ship) -> Offer | None:
    """With every emitter of the bank that there is power for (P24)."""
    armoury = draft.battle.armoury
    kind = armoury.emitters[bank.emitter_type]
    power = kind.power_for(bank.emitter_damage)
    shot: dict[str, str | int] = {"emitter": bank.emitter_type, "power": power, "target": target.name}

    def attempt(count: int) -> str | None:
        return draft.tried("aimed emitters", shot | {"system": ENGINES, "count": count})

    if attempt(1) is None:
        return None
    most = bisect_left(range(1, limits.COUNT + 1), True, key=lambda count: attempt(count) is None)
    name = spelt(target.name, (ship.name for ship in draft.battle.ships.values()))
    shielded = f"shields absorb the first {target.shields:,} damage, aimed or not" if target.raised else ""
    return Offer(
        group="Weapons",
        label=f"Aim {counted(most, kind.name, plural_of(kind.name))} at",
        order=f"fire {kind.name} {power} at {name} {{n}}" + (f" x{most}" if most > 1 else ""),
        note=" · ".join(filter(None, [attempt(most), shielded])),
        kind="target",
        aims=[Aim(armoury.name_of(system), note=f"{left:,} left") for system, left in target.systems.items()],
        places=[target.id],
    )


def _written(idea: Idea, battle: PowerState) -> str:
    details = with_names(idea.details, battle.armoury)

    def spell(slot: str, kind: str) -> str:
        if kind == "ship":
            return spelt(str(details[slot]), (ship.name for ship in battle.ships.values()))
        if slot == idea.slot:
            return "{n}"
        return str(details[slot]) if kind else slot

    return " ".join(spell(slot, kind) for slot, kind in FORMS[idea.verb].parts if kind != "count")
