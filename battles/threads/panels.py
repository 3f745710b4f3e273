"""The context of a battle page's banner, board and order controls."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles import clock
from battles.engine import protocol
from battles.forum.draft import Draft
from battles.models import Action, Battle, Phase, Post, Seat
from battles.referee import pace
from battles.threads.forms import EnlistForm
from battles.threads.fragments import remembered, standpoint
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader, Controls, VisibleBattle


class Panels:
    """Each part is worked out only if a template asks for it."""

    def __init__(self, viewer: Viewer, battle: Battle, draft: Draft | None = None) -> None:
        self.game = battle.game
        self._viewer, self._battle, self._draft = viewer, battle, draft or Draft()
        self._reader = BattleReader(viewer, battle, clock.read())

    @cached_property
    def visible(self) -> VisibleBattle:
        return self._reader.visible

    @cached_property
    def board(self) -> Any:
        return self.game.board(self.visible) if self.visible.view is not None else None

    @property
    def board_html(self) -> SafeString:
        return self._drawn_for_draft(self.game.board_template, lambda: {"board": self.board})

    @property
    def status_html(self) -> SafeString:
        return self._drawn(self.game.status_template, lambda: {"board": self.board})

    @property
    def controls_html(self) -> SafeString:
        return self._drawn_for_draft(self.game.controls_template, lambda: {"controls": self.controls})

    @property
    def checked_controls_html(self) -> SafeString:
        """For the answer to a check of the draft, which may redraw the board as well."""
        template = self.game.controls_template
        return self._drawn_for_draft(template, lambda: {"controls": self.controls, "checking": True}, "check")

    @property
    def forecast_html(self) -> SafeString:
        return self._drawn_for_draft("battles/battle/forecast.html", self._preview)

    @property
    def budget_html(self) -> SafeString:
        return self._drawn_for_draft("battles/battle/budget.html", self._preview)

    def _preview(self) -> dict[str, Any]:
        return {"preview": self.controls and self.controls.preview}

    def _drawn_for_draft(self, template: str, context: Callable[[], dict[str, Any]], *more: str) -> SafeString:
        if self._draft.orders:
            return self._draw(template, context)
        return self._drawn(template, context, self._draft.unit, self._draft.focus, *more)

    def _drawn(self, template: str, context: Callable[[], dict[str, Any]], *more: str) -> SafeString:
        return remembered((template, self._version, *more), self.visible.now, lambda: self._draw(template, context))

    def _draw(self, template: str, context: Callable[[], dict[str, Any]]) -> SafeString:
        shared = {"viewer": self._viewer, "thread": self._viewer.thread, "panels": self, "visible": self.visible}
        return render_to_string(template, shared | context())

    @cached_property
    def _version(self) -> Hashable:
        """Between two Actions, a battle changes only at its next change, or in its players' names."""
        battle, names = self._battle, tuple((seen.player, seen.character, seen.mine) for seen in self.visible.seats)
        return standpoint(self._viewer), battle.head, battle.phase, self._reader.next_change, names

    def board_after(self, post: Post) -> Any:
        visible = self._reader.visible_after(post)
        return visible and self.game.board(visible)

    @cached_property
    def controls(self) -> Controls | None:
        return self._reader.controls(self._draft.unit, self._draft.orders, self._draft.focus)

    @cached_property
    def is_practice(self) -> bool:
        return self._viewer.thread.campaign.practice_of_id is not None

    @cached_property
    def hint(self) -> str:
        """In a practice battle, one for each of the player's first turns."""
        if not self.is_practice or self.visible.phase != Phase.RUNNING:
            return ""
        mine = self._viewer.thread.posts.filter(author_id=self._viewer.user_id or 0, action__kind=Action.Kind.ORDERS)
        turns = mine[: len(self.game.hints)].count()
        is_sandbox = not self._battle.setup[self._battle.rules.units_field]
        return "" if is_sandbox or turns >= len(self.game.hints) else self.game.hints[turns]

    @cached_property
    def my_units(self) -> list[tuple[protocol.Seat, Seat]]:
        """One of the viewer's seats in each unit, with its row."""
        rows = {row.key: row for row in self._viewer.seats}
        seats = {seen.seat.unit: seen.seat for seen in self.visible.my_seats if seen.seat.active}
        return [(seat, rows[seat.key]) for seat in seats.values()]

    @cached_property
    def options(self) -> list[tuple[str, object]]:
        """The battle's options, in the words of the form that set them."""
        chosen, fields = self._battle.setup.get("options", {}), self.game.options_form.base_fields
        listed: list[tuple[str, object]] = [*pace.described(self._battle)]
        for name, field in fields.items():
            if name in chosen:
                value = dict(getattr(field, "choices", ())).get(chosen[name], chosen[name])
                listed.append((str(field.label or name.capitalize()), "none" if value is None else value))
        return listed

    @property
    def briefing(self) -> str:
        return self.game.briefing(self._battle.setup)

    @cached_property
    def enlist_forms(self) -> list[Any]:
        enlist = EnlistForm(self._viewer)
        enlist.initial["side"] = enlist.fields["side"].initial or self.visible.emptiest_side
        return [self.game.unit_form.for_battle(self._battle, self._viewer.user_id), enlist]


def panels_for(viewer: Viewer, draft: Draft | None = None) -> Panels | None:
    """A battle that is set aside is shown as a discussion is, so that no rule is run."""
    battle = viewer.battle
    return Panels(viewer, battle, draft) if battle and not battle.set_aside else None
