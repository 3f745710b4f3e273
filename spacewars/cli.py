"""The `spacewars` command. Each subcommand is imported only when run, so `referee` never loads Django."""

import argparse
import codecs
import os
from collections.abc import Sequence
from importlib import import_module

MOST_BATTLES = 100_000


def port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def processes(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 64:
        raise argparse.ArgumentTypeError(f"the processes are a number from 1 to 64, not {text!r}")
    return int(text)


def battles(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_BATTLES:
        raise argparse.ArgumentTypeError(f"the battles are a number from 1 to {MOST_BATTLES}, not {text!r}")
    return int(text)


def captain(text: str) -> tuple[str, str]:
    side, _, style = text.rpartition("=")
    if not side:
        raise argparse.ArgumentTypeError(f"give a side and its style, such as Earth=turtle, not {text!r}")
    return side, style


def encoding(text: str) -> str:
    try:
        return text and codecs.lookup(text).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"no character set is called {text!r}") from None


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="spacewars", description="A play-by-post forum with a referee built in.")
    commands = top.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="run the site, with its worker and clock")
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    serve.add_argument("--port", type=port, default=os.environ.get("PORT") or "8000", help="default: $PORT or 8000")
    serve.add_argument("--no-jobs", action="store_true", help="pages only, for when Celery is run separately")
    serve.add_argument("--processes", type=processes, default=1, help="how many serve pages (default: %(default)s)")

    backup = commands.add_parser("backup", help="write the whole site to one file, even while it runs")
    backup.add_argument("file", help="such as site.jsonl.gz; - writes to standard output")
    backup.add_argument("--force", action="store_true", help="even if the site, or the file, is another database’s")

    restore = commands.add_parser("restore", help="make this site the one in a backup")
    restore.add_argument("file", help="- reads standard input")
    restore.add_argument("--replace", action="store_true", help="even if this site has data, which is then lost")

    referee = commands.add_parser("referee", help="play a battle file and print the report")
    referee.add_argument("file", help="TOML or JSON; - reads standard input")
    referee.add_argument("--json", action="store_true", help="print each post's refusal and facts as JSON")

    verify = commands.add_parser("verify", help="check the dice, chain and results of an archived battle's export")
    verify.add_argument("file", help="an exported battle file; - reads standard input")

    bring = commands.add_parser("import", help="add an exported battle to a campaign's archive")
    bring.add_argument("file", help="an exported battle file; - reads standard input")
    bring.add_argument("--campaign", required=True, help="its name, or the number in its address")

    simulate = commands.add_parser("simulate", help="have computer captains fight a scenario, and print the odds")
    which = simulate.add_mutually_exclusive_group(required=True)
    which.add_argument("scenario", nargs="?", help="a battle file, or a stock scenario’s name; - reads standard input")
    which.add_argument("--list", action="store_true", help="name the stock scenarios")
    simulate.add_argument("--battles", type=battles, default=100, metavar="N", help="default: %(default)s")
    simulate.add_argument("--seed", type=int, metavar="S", help="default: the file’s own, or 0")
    simulate.add_argument("--first", default="", metavar="SIDE", help="always posts first; default: chance decides")
    simulate.add_argument(
        "--captain",
        type=captain,
        action="append",
        default=[],
        metavar="SIDE=STYLE",
        help="veteran (the default), cadet, all-guns, turtle, board-early or aim-at-weapons",
    )
    simulate.add_argument("--json", action="store_true", help="print the result as JSON")

    check = commands.add_parser("check-ships", help="read a list of ship classes and print it as JSON")
    check.add_argument("file", help="CSV or xlsx; - reads standard input")
    check.add_argument("--encoding", type=encoding, default="", help="such as cp1251; default: Unicode or cp1252")

    demo = commands.add_parser("demo", help="add a sample campaign, played by computer captains")
    demo.add_argument("--remove", action="store_true", help="delete it again, with anything posted in it")

    reset = commands.add_parser("reset-link", help="print a password reset link, for a site that sends no mail")
    reset.add_argument("username")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spacewars.settings")
    status: int = import_module(f"spacewars.commands.{arguments.command.replace('-', '_')}").run(arguments)
    return status
