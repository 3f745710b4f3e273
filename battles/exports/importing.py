"""An exported battle becomes a read-only archive in a campaign. The whole file is checked before a row is written."""

import hashlib
import zlib
from dataclasses import replace
from typing import Any

from battles.clock import Clock
from battles.engine import limits
from battles.engine.battle_file import BattleFile, read_battle_file
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Knowledge
from battles.engine.names import fold, tidy
from battles.engine.protocol import DRAW
from battles.engine.records import Archive
from battles.engine.redoing import BROKEN
from battles.engine.storage import load_state
from battles.exports import imported_rows, staging
from battles.exports.imported_rows import Rows
from battles.exports.verifying import Checked, Verdict, checked_posts, logs_of
from battles.forum import audit
from battles.games import GAMES
from battles.lib.progress import Progress, Work
from battles.lib.storable import require_storable
from battles.models import Battle, Campaign, Colour, Phase, Seat, Thread
from battles.visibility.access import Role, Viewer
from battles.visibility.battles import BattleReader, VisibleBattle

TITLE_CHARACTERS = 120


def import_battle(data: bytes, campaign: Campaign, gm_id: int | None = None) -> Work[Thread]:
    """The same file sent twice is imported once."""
    file = read_battle_file(data, {rules_id: game.rules for rules_id, game in GAMES.items()})
    archive, logs = logs_of(file)
    if archive.story_only and archive.secret:
        raise FormatError("archive: a file with its secret cannot be `story_only`")
    if newer := next((log for log in logs if log.rules_version > file.rules.version), None):
        raise FormatError(
            f"post {newer.number}: it was judged by version {newer.rules_version} of the {file.rules.id} rules, "
            f"and this site has version {file.rules.version}. Its operator must upgrade it first"
        )
    thread = Thread(title=tidy(file.title)[:TITLE_CHARACTERS] or "An imported battle")
    battle = _battle(file, archive, thread)
    neutral_gms = campaign.memberships.filter(is_gm=True, active=True, faction=None)
    verdict, rows = Verdict(), Rows(list(neutral_gms.values_list("user_id", flat=True)))
    for checked in checked_posts(file, verdict):
        if checked.state is not None:
            battle.state = checked.state
            if not checked.vouched:
                _try_board(battle, checked)
        rows.add(file, checked, checked.state and zlib.compress(checked.state))
        yield Progress("Checking its dice and results", checked.place, len(logs))
    if verdict.tampered:
        raise FormatError(f"{verdict.tampered}. The file has been altered or damaged")
    if not archive.story_only:
        rows.strike(verdict.struck)

    battle.at = logs[-1].at
    battle.imported |= {"other_rules": bool(verdict.other_rules), "digest": hashlib.sha256(data).hexdigest()}
    seats = _seats(battle, archive)

    def admitted() -> None:
        audit.record(campaign, gm_id, "imported a battle", thread=thread)

    return (yield from staging.store(campaign, thread, battle, seats, rows, admitted))


def _battle(file: BattleFile, archive: Archive, thread: Thread) -> Battle:
    sides = [(tidy(name), colour) for name, colour in archive.sides]
    names = {fold(name) for name, _ in sides}
    if len(names - {"", DRAW}) < len(sides) or any(colour not in Colour.values for _, colour in sides):
        raise FormatError(f"archive, sides: each needs a name of its own, and one of {', '.join(Colour.values)}")
    if not archive.commitment:
        raise FormatError("archive, commitment: expected the secret’s hash")
    setup = {file.rules.units_field: []} if archive.story_only else file.setup
    require_storable(setup, "the setup")
    _require_setup(file, setup, archive)
    return Battle(
        thread=thread,
        rules_id=file.rules.id,
        phase=Phase.ARCHIVED,
        sides=sides,
        setup=setup,
        secret=archive.secret,
        head=archive.final_hash if archive.secret else "",
        winner=archive.winner if archive.winner in (DRAW, *dict(sides)) else "",
        imported={
            "campaign": tidy(archive.campaign)[:TITLE_CHARACTERS],
            "commitment": archive.commitment,
            "story_only": archive.story_only,
            "sandbox": file.fork is not None,
            "players": {tidy(seat.key): imported_rows.name(seat.player) for seat in archive.seats if seat.player},
        },
    )


def _require_setup(file: BattleFile, setup: dict[str, Any], archive: Archive) -> None:
    """The start is judged with the posts. This is what pages read of a setup, even one that never started."""
    options, units = setup.get("options", {}), setup.get(file.rules.units_field)
    if not isinstance(options, dict):
        raise FormatError("options: expected a table")
    if not isinstance(units, list) or not all(isinstance(unit, dict) for unit in units):
        raise FormatError(f"{file.rules.units_field}: expected a list of tables")
    for name in GAMES[file.rules.id].options_form.base_fields:
        if isinstance(options.get(name), list | dict):
            raise FormatError(f"options, {name}: expected one value")


def _seats(battle: Battle, archive: Archive) -> list[Seat]:
    """They have no players, so nobody is ever awaited or told anything."""
    if (state := battle.load_state()) is None:
        return []
    standing = battle.rules.standing(state)
    battle.label, battle.winner = tidy(standing.label)[:80], tidy(standing.winner)[: limits.NAME_CHARACTERS]
    characters = {seat.key: imported_rows.name(seat.character) for seat in archive.seats}
    seats = {tidy(seat.key)[:100]: seat for seat in battle.rules.seats(state)}
    return [
        Seat(key=key, side=imported_rows.name(seat.side), character=characters.get(key, ""))
        for key, seat in seats.items()
    ]


def _try_board(battle: Battle, checked: Checked) -> None:
    """A state that today's rules did not make is kept only if today's pages can draw it."""
    rules, marks = battle.rules, [mark for event in imported_rows.events_of(checked) for mark in event.marks]
    try:
        state = rules.advance(load_state(rules, checked.state or b""), checked.log.at)
        rules.seats(state), rules.outcomes(state), rules.facts(state)
        view = rules.view(state, Knowledge(everything=True))
        visible = replace(_empty_view(battle), standing=rules.standing(state), view=view, find_marks=lambda: marks)
        battle.game.board(visible)
    except (Refusal, *BROKEN):
        raise FormatError(f"post {checked.place}, log, state: no board can be drawn from it") from None


def _empty_view(battle: Battle) -> VisibleBattle:
    empty = Battle(thread=Thread(), rules_id=battle.rules_id, phase=battle.phase, sides=battle.sides)
    empty.imported, empty.setup = battle.imported, battle.setup
    viewer = Viewer(Role(None), empty.thread)
    vars(viewer)["all_seats"] = []  # it has no rows to ask for
    return BattleReader(viewer, empty, Clock(0, 0, 0, 0)).visible
