"""Reading battle files: TOML, or JSON of the same shape. docs/battle-files.md describes the format."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from battles.engine import chain, limits, nesting
from battles.engine.errors import FormatError
from battles.engine.names import fold
from battles.engine.protocol import Fact, RuleSet
from battles.engine.records import Archive, Log, Told
from battles.engine.shapes import PositiveFigure, shaped
from battles.engine.text import UNICODE, decode

FORMAT = 1
OPENING_FENCE = re.compile(r"\A(\s*)```\w*")
SURROGATE = re.compile("[\ud800-\udfff]")
ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
Script = dict[str, Annotated[list[PositiveFigure], Meta(min_length=1)]]
Minutes = Annotated[float, Meta(ge=0, le=100_000_000)]


class FilePost(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    at: Minutes | None = None
    dice: Script = {}
    text: str = ""
    by: str | None = None
    orders: str | list[str] | None = None
    set: dict[str, Any] | None = None
    end: bool = False
    winner: str = ""
    deadline: bool = False
    rewind: Annotated[int, Meta(ge=0)] | None = None
    join: dict[str, Any] | None = None
    leave: str | None = None
    back: str | None = None
    told: Told | None = None
    log: Log | None = None

    @property
    def order_text(self) -> str:
        return "\n".join(self.orders) if isinstance(self.orders, list) else self.orders or ""

    @property
    def facts(self) -> dict[str, Fact]:
        return dict(_flat(self.set or {}))


class _Frame(Struct, kw_only=True):
    """The fields that every game shares. The rest of the file is the game's setup."""

    rules: str
    format: int = FORMAT
    title: str = ""
    about: str = ""
    seed: int = 0
    dice: Script = {}
    fork: dict[str, Any] | None = None
    archive: Archive | None = None
    post: Annotated[list[FilePost], Meta(max_length=limits.POSTS)] = []


class BattleFile(Struct, frozen=True):
    rules: RuleSet[Any]
    title: str
    about: str
    seed: int
    dice: Script
    setup: dict[str, Any]
    posts: list[FilePost]
    archive: Archive | None = None
    fork: dict[str, Any] | None = None  # a stored state to start from, in place of the setup
    encoding_is_guessed: bool = False


def read_battle_file(data: bytes, rule_sets: Mapping[str, RuleSet[Any]]) -> BattleFile:
    if len(data) > limits.BATTLE_FILE_BYTES:
        raise FormatError(f"a battle file can be {limits.BATTLE_FILE_BYTES // 2**20} MB at most")
    text, encoding = decode(data)
    is_guessed = encoding not in UNICODE
    table = parse(text)
    frame = shaped(table, _Frame)
    if frame.format > FORMAT:
        raise FormatError(f"format: this release reads format {FORMAT}, and the file has {frame.format}")
    rules = rule_sets.get(fold(frame.rules))
    if rules is None:
        raise FormatError(f"rules: there is no game called {frame.rules!r}; try {', '.join(rule_sets)}")
    # An export may hold the dice of an earlier version of the rules.
    if frame.archive is None:
        _check_script(frame.dice, rules, "dice")
    for number, post in enumerate(frame.post, 1):
        _check_post(post, f"post {number}")
        if post.log is None:
            _check_script(post.dice, rules, f"post {number}, dice")
    setup = {field: value for field, value in table.items() if field not in _Frame.__struct_fields__}
    return BattleFile(
        rules,
        frame.title,
        frame.about,
        frame.seed,
        frame.dice,
        setup,
        frame.post,
        frame.archive,
        frame.fork,
        is_guessed,
    )


def parse(text: str) -> dict[str, Any]:
    """TOML or JSON, as people save and paste it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    # A file copied out of a bug report still has its code fence. The lines keep their numbers.
    if OPENING_FENCE.match(text):
        text = OPENING_FENCE.sub(r"\1", text).rstrip().removesuffix("```")
    if not text.strip():
        raise FormatError("the file is empty")
    is_json = text.lstrip().startswith(("{", "//", "/*"))
    nesting.check_text(text, is_json)
    try:
        table = _from_json(text) if is_json else tomllib.loads(text)
    except RecursionError:
        raise nesting.too_deep(text) from None
    except ValueError as error:
        raise FormatError(f"not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    nesting.check_table(table)
    return table


def _from_json(text: str) -> dict[str, Any]:
    table: dict[str, Any] = json.loads(text, object_pairs_hook=_once_each, parse_float=chain.number)
    # JSON can spell half of a surrogate pair, which is not text and could never be stored.
    if ESCAPED_SURROGATE.search(text) and (half := SURROGATE.search(json.dumps(table, ensure_ascii=False))):
        raise ValueError(f"\\u{ord(half[0]):04x} is half of a character")
    return table


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for field, value in pairs:
        if field in table:
            raise ValueError(f"the field {field!r} is given twice")
        table[field] = value
    return table


def _check_script(script: Script, rules: RuleSet[Any], place: str) -> None:
    for purpose, values in script.items():
        if purpose not in rules.dice:
            raise FormatError(f"{place}: unknown field `{purpose}`; this game rolls {', '.join(rules.dice) or 'none'}")
        if max(values) > rules.dice[purpose]:
            raise FormatError(f"{place}, {purpose}: a d{rules.dice[purpose]} cannot roll {max(values)}")


def _check_post(post: FilePost, place: str) -> None:
    given = {
        "by": post.by is not None,
        "set": post.set is not None and post.back is None,
        "end": post.end,
        "deadline": post.deadline,
        "rewind": post.rewind is not None,
        "join": post.join is not None,
        "leave": post.leave is not None,
        "back": post.back is not None,
    }
    deeds = [field for field, is_given in given.items() if is_given]
    if len(deeds) > 1:
        raise FormatError(f"{place}: `{deeds[0]}` and `{deeds[1]}` need a post each")
    if post.orders is not None and post.by is None:
        raise FormatError(f"{place}: `orders` needs `by`")
    if post.winner and not post.end:
        raise FormatError(f"{place}: `winner` needs `end = true`")
    if len(post.text) > limits.PROSE_CHARACTERS:
        raise FormatError(f"{place}, text: the limit is {limits.PROSE_CHARACTERS:,} characters")


def _flat(table: Mapping[str, Any]) -> Iterator[tuple[str, Fact]]:
    """TOML reads an unquoted `Raptor.hull` as a table within a table."""
    waiting = list(table.items())[::-1]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, dict):
            waiting += [(f"{name}.{inner}", item) for inner, item in value.items()][::-1]
        else:
            yield name, value
