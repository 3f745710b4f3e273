"""Putting officers in seats, and writing up their records."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from battles.engine.dice import Dice
from battles.engine.events import Event, Throw, Weight
from battles.engine.protocol import Outcome, Seat
from battles.games import Personnel
from battles.models import Battle
from ships.officers.models import OVER, Officer, Tour
from ships.officers.names import unused_name
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.state import Fate, Job


def officers_of(campaign_id: int) -> QuerySet[Officer]:
    return Officer.objects.filter(campaign_id=campaign_id).prefetch_related("tours__battle__thread").order_by("pk")


def rename_in_seats(officer: Officer) -> None:
    """In battles still to be settled, the officer's posts are signed with the new name."""
    for tour in officer.tours.filter(fate=""):
        tour.battle.seats.filter(key=tour.seat, player_id=officer.player_id).update(character=officer.name)


class Officers(Personnel):
    def candidates(self, battle: Battle, seat: Seat, user_id: int) -> QuerySet[Officer]:
        return officers_of(battle.thread.campaign_id).filter(player_id=user_id)

    def seated(self, battle: Battle, seat: Seat, user_id: int, character: str, dice: Dice) -> tuple[str, list[Event]]:
        """The player's living officer for the job comes back, skill and all. Only a new one is rolled (T5)."""
        job = Job(seat.key.rpartition("/")[2])
        officer = self._free_officer(battle, seat, user_id, job)
        throws = []
        if officer is None:
            campaign_id = battle.thread.campaign_id
            names = Officer.objects.filter(campaign_id=campaign_id).values_list("name", flat=True)
            officer = Officer(campaign_id=campaign_id, job=job, name=unused_name(job, names))
            if job is not Job.CAPTAIN:
                throws.append(Throw(10, dice.roll("skill", seat.key, 10), "skill"))
                officer.first_skill = max(_least_skill(battle), throws[0].value)
        officer.name, officer.player_id = character or officer.name, user_id
        officer.save()
        Tour.objects.update_or_create(
            battle=battle, seat=seat.key, defaults={"officer": officer, "ship": seat.unit_name}
        )
        text = f"{officer} is {seat.unit_name}’s {TITLES[job]}{_skill_in_words(officer, battle)}"
        return officer.name, [Event("T5", text, Weight.DETAIL, tuple(throws))]

    def _free_officer(self, battle: Battle, seat: Seat, user_id: int, job: Job) -> Officer | None:
        busy = _tours(battle).exclude(seat=seat.key).values("officer")
        dead = Tour.objects.filter(officer=OuterRef("pk"), fate=Fate.DEAD, battle__phase__in=OVER)
        return self.candidates(battle, seat, user_id).filter(~Exists(dead), job=job).exclude(pk__in=busy).first()

    def setup(self, battle: Battle) -> dict[str, Any]:
        Tour.objects.filter(battle=battle).exclude(pk__in=_tours(battle)).delete()
        least = _least_skill(battle)
        skills: dict[str, dict[str, int | None]] = defaultdict(dict)
        for tour in _tours(battle).select_related("officer").prefetch_related("officer__tours__battle"):
            unit, _, job = tour.seat.rpartition("/")
            if tour.officer.skill is None:
                continue
            if tour.officer.skill < least:
                self.raise_skill(tour.officer, least)
            skills[unit][job] = tour.officer.skill
        ships = [ship | {"skills": skills[ship["id"]]} for ship in battle.setup["ship"]]
        return {**battle.setup, "ship": ships}

    def raise_skill(self, officer: Officer, skill: int) -> None:
        officer.set_skill(skill)

    def settled(self, battle: Battle, outcomes: Sequence[Outcome]) -> None:
        facts = {outcome.unit: outcome.facts for outcome in outcomes}
        began_with = {ship["id"]: ship.get("skills", {}) for ship in battle.setup["ship"]}
        for tour in Tour.objects.filter(battle=battle):
            unit, _, job = tour.seat.rpartition("/")
            victors, skill = facts[unit]["victors"], facts[unit].get(f"skill.{job}")
            tour.fate = str(facts[unit][f"officer.{job}"])
            tour.victory = isinstance(victors, list) and job in victors
            if isinstance(skill, int):
                tour.skill_gain = skill - began_with[unit][job]
            tour.save()


def _least_skill(battle: Battle) -> int:
    return int(battle.setup.get("options", {}).get("skill_floor", 1))


def _skill_in_words(officer: Officer, battle: Battle) -> str:
    skill, least = officer.skill, _least_skill(battle)
    if skill is None:
        return ""
    if skill < least:
        return f", with skill {skill}, which rises to {least} when the battle begins"
    return f", with skill {skill}"


def _tours(battle: Battle) -> QuerySet[Tour]:
    """Those whose player is still in the seat."""
    held = battle.seats.filter(key=OuterRef("seat"), player=OuterRef("officer__player"))
    return Tour.objects.filter(Exists(held), battle=battle)
