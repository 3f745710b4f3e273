"""`spacewars verify`: check an archived battle's export, with no database."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from battles.engine.battle_file import BattleFile
from battles.engine.errors import FormatError
from battles.engine.names import tidy
from battles.engine.records import Archive
from battles.exports.verifying import Verdict, logs_of, verify
from spacewars.commands.referee import RULE_SETS
from spacewars.commands.streams import open_battle_file, print_all

NO_SECRET = "this battle was exported before it was archived, so its secret is not in the file. Export it again then"


def run(arguments: Namespace) -> int:
    try:
        file = open_battle_file(arguments.file, RULE_SETS)
        archive, _ = logs_of(file)
        if not archive.secret or archive.story_only:
            raise FormatError(NO_SECRET)
        verdict = verify(file)
    except (OSError, FormatError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(f"spacewars verify: {arguments.file}: {tidy(str(cause))}", file=sys.stderr)
        return 2
    # A file's words must not be able to steer the terminal, or to forge a line of the verdict.
    print_all("\n".join(map(tidy, _lines(file, archive, verdict))))
    return 1 if verdict.tampered or verdict.other_rules else 0


def _lines(file: BattleFile, archive: Archive, verdict: Verdict) -> Iterator[str]:
    if verdict.tampered:
        yield f"FAILED at {verdict.tampered}." if verdict.tampered.post else f"FAILED: {verdict.tampered}."
        yield "This file has been altered or damaged, or the battle was not fairly refereed."
        return
    ours = file.rules.version
    if other := verdict.other_rules:
        yield f"RULES CHANGED at {other}."
        yield (
            f"That post was judged by version {other.rules_version} of the {file.rules.id} rules, and this release "
            f"has version {ours}. Check the results with a release that has version {other.rules_version}."
        )
    else:
        yield f"Verified: “{file.title[:120]}”."
    yield "The secret matches the hash that was shown at the start."
    yield f"Every roll follows from the secret ({verdict.rolls:,} in all)."
    yield f"The chain of hashes is whole ({verdict.posts:,} posts)."
    if not other:
        older = ", ".join(map(str, sorted(verdict.versions - {ours})))
        yield f"Every result follows from version {ours} of the {file.rules.id} rules" + (
            f", though version {older} judged some." if older else "."
        )
    if file.fork is not None:
        yield "It is a sandbox, so the position that it began from is taken on trust."
    yield "This does not cover the story or who wrote it: posts can be edited, so no hash holds their words or authors."
    yield f"The secret’s hash: {archive.commitment}"
    yield f"Final hash: {archive.final_hash}"
    yield "Compare these two with the battle’s page: if they match, this file is of that battle."
