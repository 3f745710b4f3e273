"""What a battle's page shows around its posts: the banner, the board and the order controls."""

from dataclasses import dataclass

from django import forms

from battles import clock
from battles.engine import protocol
from battles.forum.draft import Draft
from battles.games import BATTLE_HOOKS, Front, Game
from battles.links.models import Link
from battles.models import Action, Battle, Phase, Seat
from battles.referee import pace
from battles.threads.forms import EnlistForm
from battles.threads.muster_buttons import MusterButtons, muster_buttons
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader, Controls, VisibleBattle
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
    board: object
    board_html: str
    status_html: str
    controls: Controls | None
    links: Links
    front: Front | None
    is_practice: bool
    hint: str
    my_units: list[tuple[protocol.Seat, Seat]]
    options: list[tuple[str, object]]
    muster_buttons: MusterButtons
    briefing: str  # these two only in the muster
    enlist_forms: list[forms.Form]

    @property
    def preview(self) -> protocol.Preview | None:
        return self.controls.preview if self.controls else None


def panels_for(viewer: Viewer, draft: Draft) -> Panels | None:
    """A battle that is set aside is shown as a discussion is, so that no rule is run."""
    battle = viewer.battle
    if battle is None or battle.set_aside:
        return None
    game = battle.game
    reader = BattleReader(viewer, battle, clock.read())
    visible = reader.visible
    controls = reader.controls(draft.unit, draft.orders, draft.focus)
    board, board_html, status_html = None, "", ""
    if visible.view is not None:
        undrafted = game.board(visible)
        board = game.board_for_page(undrafted, controls)
        board_html = boards.draw(game.board_template, viewer, visible, board)
        status_html = boards.draw(game.status_template, viewer, visible, undrafted)
    front = _front(viewer, battle)
    is_practice = viewer.thread.campaign.practice_of_id is not None
    is_mustering = visible.phase == Phase.MUSTER
    may_enlist = viewer.role.is_gm or (viewer.user_id is not None and front is None)
    return Panels(
        game=game,
        visible=visible,
        board=board,
        board_html=board_html,
        status_html=status_html,
        controls=controls,
        links=_links(battle, reader),
        front=front,
        is_practice=is_practice,
        hint=_hint(viewer, battle) if is_practice else "",
        my_units=_my_units(viewer, visible),
        options=_options(battle),
        muster_buttons=muster_buttons(viewer, visible, front),
        briefing=game.briefing(battle.setup) if is_mustering else "",
        enlist_forms=_enlist_forms(viewer, battle, visible) if is_mustering and may_enlist else [],
    )


def draw_controls(
    viewer: Viewer, game: Game, visible: VisibleBattle, board: object, controls: Controls | None, checking: bool = False
) -> str:
    """The answer to a check of the draft may redraw the board as well."""
    if controls is None:
        return ""
    return boards.draw(game.controls_template, viewer, visible, board, controls=controls, checking=checking)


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


def _hint(viewer: Viewer, battle: Battle) -> str:
    """One for each of a player's first turns in a practice battle."""
    is_sandbox = not battle.setup[battle.rules.units_field]
    if battle.phase != Phase.RUNNING or is_sandbox:
        return ""
    hints = battle.game.hints
    mine = viewer.thread.posts.filter(author_id=viewer.user_id or 0, action__kind=Action.Kind.ORDERS)
    turns = mine[: len(hints)].count()
    return hints[turns] if turns < len(hints) else ""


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
