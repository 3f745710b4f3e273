"""`spacewars simulate`: computer captains fight a scenario many times, with no database."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import ground
import ships
from battles.engine.battle_file import BattleFile
from battles.engine.errors import FormatError, Refusal
from battles.engine.simulation import USUAL, Tactics, Tally, checked_tactics, simulate
from battles.engine.wording import counted
from spacewars.commands.referee import RULE_SETS
from spacewars.commands.streams import open_battle_file, print_all

FOLDERS = [folder for app in (ships, ground) for folder in sorted(Path(app.__file__ or "").parent.glob("*/scenarios"))]
STOCK = {path.stem: path for folder in FOLDERS for path in sorted(folder.rglob("*.toml"))}
SPREAD = {"min": 0, "p5": 5, "median": 50, "p95": 95, "max": 100}
INTERRUPTED = 130


def run(arguments: Namespace) -> int:
    if arguments.list:
        print_all(json.dumps(list(STOCK)) if arguments.json else "\n".join(STOCK))
        return 0
    try:
        file = read_scenario(arguments.scenario)
        seed = file.seed if arguments.seed is None else arguments.seed
        sides = (seat.side for seat in file.rules.muster(file.setup))
        tactics = checked_tactics(file.rules, sides, arguments.first, dict(arguments.captain))
        tally = _fought(file, arguments.battles, seed, tactics)
    except (OSError, FormatError, Refusal) as error:
        _say(f"spacewars simulate: {arguments.scenario}: {error.strerror if isinstance(error, OSError) else error}")
        return 2
    if tally:
        title = file.title or arguments.scenario
        table, lines = _as_table(file, seed, tactics, tally), _lines(title, seed, tactics, tally)
        print_all(json.dumps(table) if arguments.json else "\n".join(lines))
    return 0 if tally and tally.battles == arguments.battles else INTERRUPTED


def read_scenario(name: str) -> BattleFile:
    """A file of that name comes before a stock scenario, which may be spelt as its title is."""
    key = "-".join(name.casefold().removesuffix(".toml").split())
    if key in STOCK and not Path(name).is_file():
        name = str(STOCK[key])
    try:
        return open_battle_file(name, RULE_SETS)
    except FileNotFoundError:
        near = "".join(f"did you mean {listed}? " for listed in get_close_matches(key, STOCK, 1))
        raise FormatError(f"there is no such file or stock scenario; {near}--list names them") from None


def _fought(file: BattleFile, battles: int, seed: int, tactics: Tactics) -> Tally | None:
    """Ctrl-C ends the run early, and keeps the battles fought so far."""
    if file.posts or file.dice:
        _say("The file’s posts and scripted dice are left out: each battle starts from its setup.")
    tally, live = None, sys.stderr.isatty()
    try:
        for tally in simulate(file.rules, file.setup, battles, seed, tactics):
            done = tally.battles
            # A log gets ten lines, and a terminal one that is rewritten.
            if live or 10 * done // battles > 10 * (done - 1) // battles:
                _say(f"{done:,} of {battles:,} battles", end="\r" if live and done < battles else "\n")
    except KeyboardInterrupt:
        _say(f"\nStopped after {tally.battles if tally else 0:,} of {battles:,} battles.")
    return tally


def _say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def _as_table(file: BattleFile, seed: int, tactics: Tactics, tally: Tally) -> dict[str, Any]:
    spread = {name: tally.percentile(percent) for name, percent in SPREAD.items()}
    return {
        "title": file.title,
        "rules": file.rules.id,
        "seed": seed,
        "first": tactics.first,
        "captains": tactics.captains,
        "battles": tally.battles,
        "wins": tally.wins,
        "draws": tally.draws,
        "unfinished": tally.unfinished,
        "refused": tally.refused,
        "rounds": spread | {"counts": dict(sorted(tally.rounds.items()))},
    }


def _lines(title: str, seed: int, tactics: Tactics, tally: Tally) -> Iterator[str]:
    results = [(f"{side} wins", won) for side, won in tally.wins.items()]
    results += [("draws", tally.draws), ("unfinished", tally.unfinished)]
    width = max(len(name) for name, _ in results)
    yield f"{title}: {counted(tally.battles, 'battle')}, seed {seed}\n"
    if tactics != USUAL:
        yield f"{tactics}.\n"
    for name, count in results:
        yield f"{name:{width}}  {count:6,}  {count / tally.battles:4.0%}"
    yield f"{'refused':{width}}  {tally.refused:6,}"
    if tally.rounds:
        least, low, median, high, most = map(tally.percentile, SPREAD.values())
        yield f"\nRounds: {least} to {most}, median {median}; nine battles in ten last {low} to {high}."
