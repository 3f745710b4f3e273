"""Checking an exported battle, post by post. Nothing here uses Django or a database."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from battles.engine.battle_file import BattleFile, FilePost
from battles.engine.dice import commitment, salted
from battles.engine.errors import FormatError
from battles.engine.records import Archive, Log
from battles.exports import proofs
from battles.exports.judging import Judge


@dataclass(frozen=True)
class Difference:
    post: int  # its place in the file; 0 for the file as a whole
    shown_as: int | None  # its number in the thread
    what: str
    rules_version: int = 0

    def __str__(self) -> str:
        in_thread = f" (#{self.shown_as} in the thread)" if self.shown_as else ""
        return f"post {self.post}{in_thread}: {self.what}" if self.post else self.what


@dataclass
class Verdict:
    tampered: Difference | None = None
    other_rules: Difference | None = None  # the first result that differs, and was judged by another version
    versions: set[int] = field(default_factory=set)
    posts: int = 0
    rolls: int = 0
    struck: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Checked:
    place: int
    post: FilePost
    log: Log
    state: bytes | None  # as stored, if the post changed it
    vouched: bool  # today's rules lead from a setup to this very state


def logs_of(file: BattleFile) -> tuple[Archive, list[Log]]:
    if file.archive is None:
        raise FormatError("missing field `archive`: this is a hand-written battle file, not one that a site exported")
    logs = [post.log for post in file.posts if post.log]
    if len(logs) < len(file.posts):
        place = next(place for place, post in enumerate(file.posts, 1) if post.log is None)
        raise FormatError(f"post {place}: missing field `log`")
    if not logs:
        raise FormatError("post: there are none")
    return file.archive, logs


def verify(file: BattleFile) -> Verdict:
    verdict = Verdict()
    for _ in checked_posts(file, verdict):
        pass
    return verdict


def checked_posts(file: BattleFile, verdict: Verdict) -> Iterator[Checked]:
    """Stops at the first sign of tampering. With no secret, the dice are taken as the file gives them."""
    archive, logs = logs_of(file)
    secret, head, judge = bytes.fromhex(archive.secret), archive.commitment, Judge(file)
    if secret and commitment(secret) != archive.commitment:
        verdict.tampered = Difference(0, None, "the secret is not the one whose hash was shown at the start")
        return
    key = secret  # of the dice
    for place, (post, log) in enumerate(zip(file.posts, logs, strict=True), 1):
        shown_as = post.told.number if post.told else None
        try:
            proofs.check_fields(file, post, log, place)
            if secret:
                proofs.check_dice(key, post, log)
                head = proofs.check_link(head, file, post, log)
            state, difference = (None, "") if archive.story_only else judge.take(post, log, key)
            if difference and log.rules_version == file.rules.version:
                raise proofs.Mismatch(difference)
            if secret and log.kind == "restore":
                key = salted(secret, proofs.salt_of(log))
        except proofs.Mismatch as mismatch:
            verdict.tampered = Difference(place, shown_as, str(mismatch))
            return
        if difference and not verdict.other_rules:
            verdict.other_rules = Difference(place, shown_as, difference, log.rules_version)
        verdict.posts, verdict.rolls = place, verdict.rolls + len(log.rolls)
        verdict.versions.add(log.rules_version)
        yield Checked(place, post, log, state, vouched=file.fork is None and not verdict.other_rules)
    verdict.struck = judge.struck
    if secret:
        verdict.tampered = _last_checks(file, archive, head, judge)


def _last_checks(file: BattleFile, archive: Archive, head: str, judge: Judge) -> Difference | None:
    for place, post in enumerate(file.posts, 1):
        if post.told and post.told.struck != (place in judge.struck):
            return Difference(place, post.told.number, "the rewinds do not bear out whether it is struck out")
    if head != archive.final_hash or not any(post.log and post.log.kind == "archive" for post in file.posts):
        return Difference(len(file.posts), None, "the chain stops here, and not at the archive’s final hash")
    if archive.winner != judge.winner:
        return Difference(0, None, "the winner that the file names is not the battle’s")
    return None
