from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from battles.engine.errors import FormatError, Refusal
from battles.engine.names import tidy
from battles.engine.shapes import shaped
from battles.games import GAMES
from battles.models import Campaign, Scenario
from battles.packs.sections import Change, Entry, Section, require_distinct, without_nothings
from battles.referee.muster import coloured


class PackedScenario(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(pattern=r"\S", max_length=120)]
    about: Annotated[str, Meta(max_length=200)] = ""
    rules: str
    sides: list[str] = []
    setup: dict[str, Any]


class ScenarioSection(Section):
    key, title = "scenario", "Scenarios"

    def entries(self, campaign: Campaign) -> list[Entry]:
        return [_entry(saved) for saved in campaign.scenarios.all()]

    def judge(self, campaign: Campaign, user_id: int, entries: Sequence[Entry]) -> list[Change]:
        saved = {scenario.title: scenario for scenario in campaign.scenarios.all()}
        wanted = [_checked(campaign, entry, f"scenario {number}") for number, entry in enumerate(entries, 1)]
        require_distinct(self.key, (scenario.title for scenario in wanted))
        if len(saved.keys() | {scenario.title for scenario in wanted}) > max(Scenario.MOST, len(saved)):
            raise FormatError(f"scenario: a campaign can keep {Scenario.MOST}")
        changes = []
        for scenario in wanted:
            old = saved.get(scenario.title)
            is_same = old is not None and without_nothings(_entry(old)) == _entry(scenario)
            fields = {name: getattr(scenario, name) for name in ("about", "rules_id", "sides", "setup")}
            save = partial(campaign.scenarios.update_or_create, title=scenario.title, defaults=fields)
            changes.append(Change(scenario.title, old is None, None if is_same else save))
        return changes


def _entry(saved: Scenario) -> Entry:
    return {
        "title": saved.title,
        "about": saved.about,
        "rules": saved.rules_id,
        "sides": saved.sides,
        "setup": saved.setup,
    }


def _checked(campaign: Campaign, entry: Entry, place: str) -> Scenario:
    packed = shaped(entry, PackedScenario, place)
    if (game := GAMES.get(packed.rules)) is None:
        raise FormatError(f"{place}, rules: there is no game called {packed.rules[:40]!r}; try {', '.join(GAMES)}")
    try:
        shaped(packed.setup.get("armoury", {}), dict[str, dict[str, Any]], "armoury")
        mustered = game.sides_of(game.equipped(packed.setup, campaign))
        sides = [name for name, _ in coloured(campaign, [*packed.sides, *mustered])]
    except (FormatError, Refusal) as error:
        raise FormatError(f"{place}, setup: {str(error).rstrip('.')}") from None
    return Scenario(
        title=tidy(packed.title), about=tidy(packed.about), rules_id=packed.rules, sides=sides, setup=packed.setup
    )
