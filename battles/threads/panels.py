"""What a battle's page shows around its posts: the banner, the muster and the tools."""

from dataclasses import dataclass

from django import forms

from battles import clock
from battles.engine import protocol
from battles.games import BATTLE_HOOKS, Front, Game
from battles.links.models import Link
from battles.models import Battle, Phase, Seat
from battles.referee import pace
from battles.threads.forms import EnlistForm
from battles.threads.muster_buttons import MusterButtons, muster_buttons
from battles.turns.editor import DraftEditor
from battles.turns.selection import Selection
from battles.turns.turn import Turn, turn_for
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader, VisibleBattle
from battles.visibility.recap import Change, Recap, recap_for, turn_of_fate
from battles.web import boards


@dataclass(frozen=True)
class Links:
    """Both ends of a link are in one campaign, so whoever reads one may read the other."""

    origin: Link | None
    under_way: list[Link]
    noun: str = ""
    stands_still: bool = False


@dataclass(frozen=True, kw_only=True)
class Panels:
    game: Game
    visible: VisibleBattle
    reader: BattleReader
    board: object  # the game's own, once the battle has begun
    status_html: str
    recap: Recap | None
    fates: list[str]  # of the viewer's units, once all are out of the fight
    changes: list[Change]  # of the recap, but for what the fates say
    links: Links
    front: Front | None
    is_practice: bool
    my_units: list[tuple[protocol.Seat, Seat]]
    options: list[tuple[str, object]]
    muster_buttons: MusterButtons
    briefing: str  # these two only in the muster
    enlist_forms: list[forms.Form]


def panels_for(viewer: Viewer) -> Panels | None:
    """A battle that is set aside is shown as a discussion is, so that no rule is run."""
    battle = viewer.battle
    if battle is None or battle.set_aside:
        return None
    game = battle.game
    reader = BattleReader(viewer, battle, clock.read())
    visible = reader.visible
    board, status_html = None, ""
    if visible.view is not None:
        board = game.board(visible)
        status_html = boards.draw(game.status_template, viewer, visible, board)
    recap = None if viewer.is_archived else recap_for(viewer, battle, visible.view)
    fates = _fates(game, visible)
    front = _front(viewer, battle)
    is_practice = viewer.thread.campaign.practice_of_id is not None
    is_mustering = visible.phase == Phase.MUSTER
    may_enlist = viewer.role.is_gm or (viewer.user_id is not None and front is None)
    return Panels(
        game=game,
        visible=visible,
        reader=reader,
        board=board,
        status_html=status_html,
        recap=recap,
        fates=fates,
        changes=[change for change in recap.changes if f"{change}." not in fates] if recap else [],
        links=_links(battle, reader),
        front=front,
        is_practice=is_practice,
        my_units=_my_units(viewer, visible),
        options=_options(battle),
        muster_buttons=muster_buttons(viewer, visible, front),
        briefing=game.briefing(battle.setup) if is_mustering else "",
        enlist_forms=_enlist_forms(viewer, battle, visible) if is_mustering and may_enlist else [],
    )


def turn_on(viewer: Viewer, panels: Panels, selection: Selection) -> Turn:
    assert viewer.battle is not None
    return turn_for(DraftEditor(viewer, panels.game, panels.reader, selection), viewer.battle, panels.board)


def _fates(game: Game, visible: VisibleBattle) -> list[str]:
    sides = {seen.seat.unit: seen.seat.side for seen in visible.my_seats}
    if not sides or visible.view is None:
        return []
    # While they have another to command, the recap tells of a loss, and only until their next post.
    conditions = [now for now in game.conditions(visible.view) if now.unit in sides]
    if any(not now.fate and now.holder == sides[now.unit] for now in conditions):
        return []
    fates = []
    for now in conditions:
        if fate := turn_of_fate(now._replace(holder=sides[now.unit], fate=""), now):
            fates.append(f"{now.name}: {fate}.")
    return fates


def _front(viewer: Viewer, battle: Battle) -> Front | None:
    for hooks in BATTLE_HOOKS:
        if front := hooks.front(battle, viewer.role):
            return front
    return None


def _links(battle: Battle, reader: BattleReader) -> Links:
    """Most battles are known to have none without a query."""
    origin = getattr(battle, "origin", None)
    rules, state = battle.game.linked_rules, reader.stored_state
    if rules is None or state is None or not rules.away(state):
        return Links(origin, [])
    under_way = list(Link.objects.open().filter(parent=battle).order_by("pk"))
    return Links(origin, under_way, rules.noun, rules.stands_still(state))


def _my_units(viewer: Viewer, visible: VisibleBattle) -> list[tuple[protocol.Seat, Seat]]:
    """One of the viewer's seats in each unit, with its row."""
    rows = {row.key: row for row in viewer.seats}
    seats = {seen.seat.unit: seen.seat for seen in visible.my_seats if seen.seat.active}
    return [(seat, rows[seat.key]) for seat in seats.values()]


def _options(battle: Battle) -> list[tuple[str, object]]:
    """In the words of the form that set them."""
    chosen = battle.setup.get("options", {})
    listed: list[tuple[str, object]] = [*pace.described(battle)]
    for name, field in battle.game.options_form.base_fields.items():
        if name in chosen:
            value = dict(getattr(field, "choices", ())).get(chosen[name], chosen[name])
            listed.append((str(field.label or name.capitalize()), "none" if value is None else value))
    return listed


def _enlist_forms(viewer: Viewer, battle: Battle, visible: VisibleBattle) -> list[forms.Form]:
    enlist = EnlistForm(viewer)
    enlist.initial["side"] = enlist.fields["side"].initial or visible.emptiest_side
    return [battle.game.unit_form.for_battle(battle, viewer.user_id), enlist]
