"""Input and output for the commands that read a file and print what is in it."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from battles.engine import limits
from battles.engine.battle_file import BattleFile, read_battle_file
from battles.engine.protocol import RuleSet


def read_file(name: str, limit: int) -> bytes:
    """`-` is standard input. One byte past the limit is enough to refuse a file."""
    if name == "-":
        return sys.stdin.buffer.read(limit + 1)
    with Path(name).open("rb") as file:
        return file.read(limit + 1)


def print_all(text: str) -> None:
    try:
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader (`head`, say) has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def open_battle_file(name: str, rule_sets: Mapping[str, RuleSet[Any]]) -> BattleFile:
    file = read_battle_file(read_file(name, limits.BATTLE_FILE_BYTES), rule_sets)
    if file.encoding_is_guessed:
        print(f"spacewars: {name}: this file is not Unicode, and was read as Windows Western", file=sys.stderr)
    return file
