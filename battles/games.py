"""The games that the site offers. Each app registers its own when Django starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

from django import forms
from typing_extensions import TypeVar

from battles.engine.armoury import Kinds
from battles.engine.battle_file import BattleFile, read_battle_file
from battles.engine.controls import ControlScheme
from battles.engine.dice import Dice, Roll
from battles.engine.events import Event
from battles.engine.protocol import Outcome, RuleSet, Seat, Table
from battles.linked_rules import LinkedBattleRules

if TYPE_CHECKING:
    from django.db.models import QuerySet

    from battles.models import Battle, Campaign, Character, Thread
    from battles.visibility.access import Role
    from battles.visibility.battles import Controls, VisibleBattle

# The forum, which holds every game at once, leaves these two out.
State = TypeVar("State", default=Any)
View = TypeVar("View", default=Any)
MOST_APPROVALS = 30  # of each kind on the dashboard, the longest wait first


class OptionsForm(forms.Form):
    """What is chosen about a battle before its muster. The first field is always shown, and the rest are folded."""

    def __init__(self, campaign: "Campaign", data: Table | None = None, *, scenario: Table) -> None:
        super().__init__(data, initial=dict(scenario.get("options", {})))
        self.campaign, self.scenario = campaign, scenario

    def setup(self, sides: Sequence[str]) -> dict[str, Any]:
        """The setup that the muster opens with, with whatever it needs of the campaign copied in. It may refuse."""
        return {**self.scenario, "options": {**self.scenario.get("options", {}), **self.cleaned_data}}


class UnitForm(forms.Form):
    """What a player chooses about a unit in the muster, besides its side."""

    def __init__(self, campaign: "Campaign", user_id: int | None, *args: Any) -> None:
        super().__init__(*args)

    @classmethod
    def for_battle(cls, battle: "Battle", user_id: int | None, *args: Any) -> Self:
        """A form that shows figures which the battle has already copied must show those."""
        return cls(battle.thread.campaign, user_id, *args)

    def first_seat_only(self) -> bool:
        """Whether the player leaves the unit's other seats for other players."""
        return False

    def unit(self) -> dict[str, Any]:
        """The unit as a battle file has it, with its figures copied in full."""
        raise NotImplementedError


class Personnel:
    """For a game whose seats are filled by characters who outlast a battle. Each hook runs under the battle's lock."""

    fills_seats = False  # itself, so that a seat's character is not just whoever last spoke for it

    def seated(
        self, battle: "Battle", seat: Seat, user_id: int, character: "Character | None", dice: Dice
    ) -> tuple["Character | None", list[Event]]:
        """A player takes a seat in the muster. Returns who fills it, and anything to report."""
        return character, []

    def record(self, character: "Character") -> Sequence[tuple[str, str]]:
        """Labels and values, for their page. One who has a record cannot be deleted."""
        return ()

    def setup(self, battle: "Battle") -> dict[str, Any]:
        """The setup to start from, with what the characters bring to it."""
        return dict(battle.setup)

    def settled(self, battle: "Battle", outcomes: Sequence[Outcome]) -> None:
        """The after-battle step has run. After a rewind it can run again."""


class BattleHooks:
    """For what a battle means outside its own thread. Each hook runs under the battle's lock, and may refuse."""

    def require_side(self, battle: "Battle", role: "Role", side: str) -> None:
        """Someone would take a seat of this side, or withdraw one of its units."""

    def require_open_muster(self, battle: "Battle", role: "Role") -> None:
        """Someone would bring a unit of their own making."""

    def withdrawn(self, battle: "Battle", unit: str) -> None:
        """A unit has left the muster."""

    def archived(self, battle: "Battle", outcomes: Sequence[Outcome]) -> None:
        """A battle that never began has no outcomes."""

    def approvals(self, campaigns: "QuerySet[Campaign]") -> Sequence["Approval"]:
        """What waits for its GMs. This and `front` run under no lock."""
        return ()

    def ship_address(self, campaign: "Campaign", role: "Role", name: str) -> str:
        """The page of a ship that has this name, and that the reader may know of."""
        return ""

    def place_for(self, scene: "Thread", role: "Role", rules_id: str) -> tuple[str, str] | None:
        """The name of a scene's place, if a battle that counts could be opened there, and the address to do so."""
        return None

    def front(self, battle: "Battle", role: "Role") -> "Front | None":
        return None


@dataclass(frozen=True, kw_only=True)
class Front:
    """Where in a war a battle is fought, and what one reader may do there."""

    place: str
    place_url: str
    result_url: str
    acts_for: list[str]  # the sides whose seats they may take
    musters_for: list[str]  # those for which they can send in units now
    needed_sides: list[str]  # without which it cannot start


@dataclass(frozen=True, kw_only=True)
class Approval:
    """Something of a player's that waits for a GM."""

    noun: str
    name: str
    author: str
    since: datetime
    url: str


@dataclass(frozen=True, kw_only=True)
class Strength:
    """What is left of one unit, for the after-action page."""

    unit: str
    name: str
    side: str
    points: int
    full: int  # 0 for something that can be lost, but is no part of a side's strength
    fate: str = ""  # in a word or two; empty while it fights for the side that brought it
    fighting: bool = True  # only then do its points count
    lost: bool = False


class Condition(NamedTuple):
    """How one unit stands. What has changed since a player's last post is their catching up."""

    unit: str
    name: str
    holder: str
    figures: Mapping[str, int]
    fate: str = ""  # in a word or two; empty while it fights


class CampaignPage(NamedTuple):
    """A list that each campaign keeps for a game."""

    title: str
    route: str  # it takes the campaign's id
    about: str
    names: Callable[["Campaign"], Sequence[str]] = lambda campaign: ()  # of its entries, for search


@dataclass(frozen=True, kw_only=True)
class ArmouryTable:
    """Figures and names that a campaign may change. A battle copies them into its setup's `armoury` as it opens."""

    key: str  # in that `armoury`
    title: str
    about: str
    rule: str  # on a campaign's rules page, this table takes the place of that rule's own
    kinds: Kinds[Any]
    form: type[forms.Form]  # a field for each of a kind's, `name` first
    is_printed: bool = True  # False if the rulebook's own text can show all its names and figures
    is_named_in_rules: bool = True  # False if the rulebook has the stock names in another sense
    is_named_in_orders: bool = False  # then the rulebook's examples take the campaign's names too
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the rulebook's other words for a kind, by key
    users: Callable[["Campaign", str], Sequence[str]] = lambda campaign, key: ()  # what needs a kind, by name


OwnFigures = Sequence[tuple[ArmouryTable, Mapping[str, Any]]]  # each table, with the kinds that differ from the stock


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, View]):
    rules: RuleSet[State, View]
    title: str
    about: str
    icon: str = "target"  # in static/icons.svg
    unit_noun: str
    rulebook: Path
    annexes: tuple[tuple[str, Path], ...] = ()  # the titles and files of rules that it shares with other games
    linked_rules: LinkedBattleRules | None = None  # if its units can leave for battles of their own
    options_form: type[OptionsForm]
    unit_form: type[UnitForm]
    board: Callable[["VisibleBattle[View]"], object]  # what the templates below get as `board`
    # The same, as a page has it: with the viewer's draft, or cut down to what they are looking at.
    board_for_page: Callable[[Any, "Controls | None"], object] = lambda board, controls: board
    board_template: str  # in words and figures
    picture_template: str = ""  # a drawing, which is pointed at to give orders
    status_template: str  # the viewer's own figures, for the banner
    controls: ControlScheme = field(default_factory=ControlScheme)
    describe_unit: Callable[[Mapping[str, Any]], str] = lambda unit: ""
    describe_unit_in: Callable[[Table, Table], str] | None = None  # in its place, if it needs the unit's setup too
    briefing: Callable[[Table], str] = lambda setup: ""  # what every reader of a muster is shown of its setup
    one_unit_a_side: bool = False
    hidden_units: bool = False  # others then learn of a side only as a whole: see visibility/turnout.py
    personnel: Personnel = field(default_factory=Personnel)
    keeps_secrets: bool | Callable[[Table], bool] = True  # False if spectators know all that the rules do; of a setup
    scenario_folder: Path | None = None
    practice: str = ""  # the scenario for a first battle, in which the newcomer takes the first side
    campaign_pages: tuple[CampaignPage, ...] = ()
    armoury: tuple[ArmouryTable, ...] = ()
    # For the rules page of a battle's setup, or else of a campaign, if more than the armoury can differ there.
    own_figures: Callable[["Campaign", Table | None], OwnFigures] | None = None
    refit: Callable[["Campaign", Table], Table] | None = None  # a scenario, with the campaign's edits of its classes
    approvals: Callable[["QuerySet[Campaign]"], Sequence[Approval]] = lambda campaigns: ()
    conditions: Callable[[View], Sequence[Condition]] = lambda view: ()
    strength: Callable[[View], Sequence[Strength]] = lambda view: ()
    strength_noun: str = "points"
    rolled_by: Callable[[View, Roll], str] = lambda view, roll: roll.roller  # whose luck it is: a seat's key, or a unit

    def sides_of(self, setup: Table) -> list[str]:
        return list(dict.fromkeys(seat.side for seat in self.rules.muster(setup)))

    def description_of(self, unit: Table, setup: Table) -> str:
        return self.describe_unit_in(unit, setup) if self.describe_unit_in else self.describe_unit(unit)

    def equipped(self, setup: Table, campaign: "Campaign") -> dict[str, Any]:
        """With the campaign's armoury. A scenario's own figures come first."""
        ours, its_own = campaign.armoury.get(self.rules.id, {}), setup.get("armoury", {})
        if not ours:
            return dict(setup)
        return {**setup, "armoury": {key: ours.get(key, {}) | its_own.get(key, {}) for key in ours | its_own}}

    @cached_property
    def scenarios(self) -> dict[str, BattleFile]:
        paths = sorted(self.scenario_folder.glob("*.toml")) if self.scenario_folder else []
        return {path.stem: read_battle_file(path.read_bytes(), {self.rules.id: self.rules}) for path in paths}


GAMES: dict[str, Game] = {}
BATTLE_HOOKS: list[BattleHooks] = []


def register(game: Game) -> None:
    GAMES[game.rules.id] = game
