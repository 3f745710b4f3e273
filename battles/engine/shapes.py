"""Tables written by people become typed values, or an error that names the field."""

import re
from typing import Annotated, Any, TypeVar

import msgspec

from battles.engine import limits
from battles.engine.errors import FormatError

Shape = TypeVar("Shape")
Figure = Annotated[int, msgspec.Meta(ge=0, le=limits.FIGURE)]
PositiveFigure = Annotated[int, msgspec.Meta(ge=1, le=limits.FIGURE)]
PictureAddress = Annotated[str, msgspec.Meta(pattern=r"\A(/pictures/[0-9a-f]{16}-[0-9]{1,5}x[0-9]{1,5}\.webp)?\Z")]

# msgspec speaks to programmers; a battle file's author is a GM.
PLAIN_WORDS = {
    "Object contains unknown field": "unknown field",
    "Object missing required field": "missing field",
    "Invalid enum value": "unknown value",
    "Expected": "expected",
    " | null": "",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`null`": "nothing",
    "of length <=": "of at most",
    "of length >=": "of at least",
    "<=": "of at most",
    ">=": "of at least",
}


def shaped(table: Any, shape: type[Shape], place: str = "", *, strict: bool = False) -> Shape:
    """Numbers in quotes and whole decimals are read as meant. Lists are counted from 1 in errors."""
    try:
        return msgspec.convert(table, shape, strict=strict)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        for theirs, ours in PLAIN_WORDS.items():
            problem = problem.replace(theirs, ours)
        path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`").replace("[...]", ""))
        where = ", ".join(filter(None, [place, *path.split(".")]))
        raise FormatError(f"{where}: {problem}" if where else problem) from None
