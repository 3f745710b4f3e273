"""The backup file: gzipped lines of JSON. A header, then each table's heading and rows, then a checksum.

Its tables are as the migrations in its header left them. So its format need not change when the models do.
"""

import codecs
import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

import msgspec

FORMAT = 1
LONGEST_LINE = 2**30  # the most that either database keeps in one value
LONGEST_HEADER = 2**20
GZIP_MARK = b"\x1f\x8b"


class BackupError(Exception):
    """Its text is for the operator."""


class Mark(msgspec.Struct):
    """All that every format's header must have."""

    spacewars_backup: int
    release: str


class Header(Mark):
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]
    source: str = ""  # the database; the first release did not say


class Heading(msgspec.Struct, tag="table"):
    name: str
    columns: list[str]
    last_id: int | None  # the highest ever given out, which a deleted row may have had


class End(msgspec.Struct, tag="end"):
    sha256: str


Row = list[Any]
_decoder = msgspec.json.Decoder(Heading | Row | End)


def write(file: IO[bytes], records: Iterable[Header | Heading | Row]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile(filename="", mode="wb", compresslevel=3, fileobj=file) as packed:
        for record in records:
            line = msgspec.json.encode(record)
            digest.update(line)
            packed.write(line + b"\n")
        packed.write(msgspec.json.encode(End(digest.hexdigest())) + b"\n")


def read_header(file: IO[bytes]) -> Header:
    line = next(_lines(file, LONGEST_HEADER), b"")
    try:
        mark = msgspec.json.decode(line, type=Mark)
        if mark.spacewars_backup > FORMAT:
            raise too_new(mark)
        return msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeError):
        raise BackupError("this is not a file that `spacewars backup` made, or its beginning is damaged") from None


def read_body(file: IO[bytes]) -> Iterator[Heading | Row]:
    """Some damage shows only at the end."""
    lines = _lines(file, LONGEST_LINE)
    digest = hashlib.sha256(next(lines))
    for line in lines:
        try:
            record: Heading | Row | End = _decoder.decode(line)
        except (msgspec.DecodeError, UnicodeError):
            raise _damaged("a part of it cannot be read") from None
        if isinstance(record, End):
            if record.sha256 != digest.hexdigest() or any(lines):
                raise _damaged("it does not match its checksum")
            return
        digest.update(line)
        yield record
    raise _damaged("it is cut short")


def too_new(mark: Mark, sign: str = "") -> BackupError:
    return BackupError(f"this backup is from a newer Space Wars ({mark.release}{sign}). Upgrade, then restore it")


def _lines(file: IO[bytes], longest: int) -> Iterator[bytes]:
    """Some browsers and file managers unpack what they fetch, so the file is read packed or not."""
    file.seek(0)
    is_packed = file.read(2) == GZIP_MARK
    file.seek(0)
    source = gzip.GzipFile(mode="rb", fileobj=file) if is_packed else file
    try:
        while line := source.readline(longest):
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield line
    except EOFError:
        raise _damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise _damaged("it cannot be unpacked") from None


def _damaged(sign: str) -> BackupError:
    return BackupError(f"this backup is damaged: {sign}. Try another copy of it, or an earlier backup")
