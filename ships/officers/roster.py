"""A faction's officers (W12). Each is one of the campaign's characters, whose record gives their skill."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from battles.engine import limits
from battles.engine.dice import Dice
from battles.engine.events import Event
from battles.engine.protocol import Seat
from battles.fields import LineField
from battles.forum import characters
from battles.models import Battle, Campaign, Character
from battles.search.words import spaced
from battles.war.hooks import Gauge, Passenger, Symbol
from battles.war.models import Posting, Unit
from battles.war.mustering import MusterContext
from battles.war.results import Aftermath
from battles.war.roster_editor import edit_rosters
from ships.officers.models import Officer, Tour
from ships.officers.personnel import Officers, follow_fate, officers_of
from ships.rules.tiles.ending import BEST_SKILL
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.rule_set import TILES
from ships.rules.tiles.state import Fate, Job


class OfficerForm(forms.Form):
    name = LineField(max_length=limits.NAME_CHARACTERS, help_text="One of the cast, or a new name.")
    job = forms.ChoiceField(choices=[(str(job), TITLES[job].capitalize()) for job in Job])
    skill = forms.IntegerField(min_value=1, max_value=BEST_SKILL, initial=5, help_text="A captain has none.")


class OfficerKind(Passenger):
    key = "officer"
    noun = "officer"
    section = "Officers"
    can_be_secret = False

    def form(self, campaign: Campaign, data: Any) -> OfficerForm:
        return OfficerForm(data)

    def commission(self, unit: Unit, form: OfficerForm) -> None:
        job = form.cleaned_data["job"]
        skill = None if job == Job.CAPTAIN else form.cleaned_data["skill"]
        post = TITLES[Job(job)].capitalize()
        living = characters.called(unit.campaign_id, unit.name).exclude(status=Character.Status.DEAD)
        newcomer = Character(campaign=unit.campaign, name=unit.name, faction=unit.faction, position=post)
        character = living.exclude(status__in=Character.UNLISTED).first() or characters.store(newcomer)
        officer = Officer.objects.create(campaign=unit.campaign, character=character, job=job, first_skill=skill)
        unit.figures, unit.heads = _figures(officer), 1

    def describe(self, unit: Unit) -> str:
        return TITLES[Job(unit.figures["job"])].capitalize()

    def symbol(self, unit: Unit) -> Symbol:
        return Symbol("icons.svg", "user")

    def gauges(self, unit: Unit) -> list[Gauge]:
        return [Gauge("Skill", skill, BEST_SKILL, "crew")] if (skill := unit.figures["skill"]) else []

    def amendable(self, unit: Unit) -> dict[str, forms.Field]:
        officer = _officer(unit)
        least = max(1, min(BEST_SKILL, 1 + officer.skill_gained))
        field = forms.IntegerField(min_value=least, max_value=BEST_SKILL, initial=officer.skill)
        return {"skill": field} if officer.skill else {}

    def amend(self, unit: Unit, values: Mapping[str, Any]) -> None:
        officer = _officer(unit)
        if "skill" in values:
            officer.set_skill(values["skill"])
        if officer.tours.filter(fate=Fate.DEAD).update(fate=Fate.ALIVE):
            follow_fate(officer, had_died=True)
        unit.figures = _figures(officer)

    def saved(self, unit: Unit) -> None:
        character = Character.objects.get(officers=unit.figures["officer"])
        if str(character) != unit.name:
            character.rank, character.name = "", unit.name
            characters.store(character)

    def embark(self, context: MusterContext, units: Sequence[Unit], table: dict[str, Any]) -> dict[Unit, int]:
        """The senior of each job serves, and the others are passengers."""
        seniors = {unit.figures["job"]: unit for unit in reversed(units)}
        return dict.fromkeys(seniors.values(), 1) if context.locked.rules is TILES else {}

    def disembark(self, aftermath: Aftermath, postings: Sequence[Posting]) -> None:
        for posting in postings:
            unit, ship = Unit.objects.get(pk=posting.unit_id), aftermath.vessel(posting.piece)
            outcome, was = aftermath.outcomes[posting.piece], unit.figures["skill"]
            if outcome.status == "destroyed" or outcome.facts[f"officer.{unit.figures['job']}"] == Fate.DEAD:
                _officer(unit).tours.filter(battle=aftermath.battle).update(fate=Fate.DEAD)
                follow_fate(_officer(unit))
                aftermath.editor.lose(unit, "W12", f"Killed in action aboard {outcome.name}", public=True)
                continue
            unit.figures = _figures(_officer(unit))
            served, skill = f"Served aboard {outcome.name}", unit.figures["skill"]
            if skill != was:
                served += f", and {'rose' if skill > was else 'fell'} from skill {was} to {skill}"
            aftermath.editor.record(unit, "W12", served, public=True)
            aftermath.put_aboard(unit, ship, None, "W12")


OFFICER = OfficerKind()


class RosteredOfficers(Officers):
    """A rostered ship is served by the officers aboard it, and they serve nowhere else."""

    def candidates(self, battle: Battle, seat: Seat, user_id: int) -> QuerySet[Officer]:
        rostered = Unit.objects.filter(campaign_id=battle.thread.campaign_id, kind_key=OFFICER.key)
        if not _ship_of(battle, seat):
            return super().candidates(battle, seat, user_id).exclude(pk__in=_ids(rostered))
        serving = Posting.objects.filter(engagement_id=battle.pk, piece=seat.unit, heads=1).values("unit")
        return officers_of(battle.thread.campaign_id).filter(pk__in=_ids(rostered.filter(pk__in=serving)))

    def seated(
        self, battle: Battle, seat: Seat, user_id: int, character: Character | None, dice: Dice
    ) -> tuple[Character | None, list[Event]]:
        """One who is rolled for an empty post joins the roster at once, so that withdrawing gives no second roll."""
        posting = _ship_of(battle, seat)
        character, events = super().seated(battle, seat, user_id, None if posting else character, dice)
        if posting:
            officer, ship = Tour.objects.get(battle=battle, seat=seat.key).officer, posting.unit
            if not ship.cargo.filter(kind_key=OFFICER.key, figures__officer=officer.pk).exists():
                unit = Unit(kind_key=OFFICER.key, name=str(character), figures=_figures(officer), heads=1, known=True)
                unit.faction, unit.place, unit.carrier = ship.faction, ship.place, ship
                with edit_rosters(ship.campaign_id, user_id) as editor:
                    editor.enrol(unit, "W12", f"Signed on aboard {ship}")
                posting.engagement.postings.create(unit=unit, side=posting.side, piece=seat.unit, heads=1)
        return character, events

    def raise_skill(self, officer: Officer, skill: int) -> None:
        super().raise_skill(officer, skill)
        _on_roster(officer).update(figures=_figures(officer))


def follow_name(instance: Character, created: bool, **_: Any) -> None:
    """A player can rename the officer whom they play."""
    if not created:
        for officer in instance.officers.all():
            _on_roster(officer).update(name=str(instance), words=spaced(str(instance)))


def _on_roster(officer: Officer) -> QuerySet[Unit]:
    return Unit.objects.filter(campaign_id=officer.campaign_id, kind_key=OFFICER.key, figures__officer=officer.pk)


def _ship_of(battle: Battle, seat: Seat) -> Posting | None:
    return Posting.objects.filter(engagement_id=battle.pk, piece=seat.unit, unit__kind_key=TILES.id).first()


def _ids(units: QuerySet[Unit]) -> list[int]:
    return [figures["officer"] for figures in units.values_list("figures", flat=True)]


def _officer(unit: Unit) -> Officer:
    return officers_of(unit.campaign_id).get(pk=unit.figures["officer"])


def _figures(officer: Officer) -> dict[str, Any]:
    return {"officer": officer.pk, "job": str(officer.job), "skill": officer.skill}
