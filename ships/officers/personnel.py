"""Putting officers in seats, and writing up their records."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects

from battles.engine.dice import Dice
from battles.engine.events import Event, Throw, Weight
from battles.engine.protocol import Outcome, Seat
from battles.forum import characters
from battles.games import Personnel
from battles.lib.prepared import prepared
from battles.models import Battle, Character
from battles.models.battles import OVER
from battles.visibility.access import roles_of
from battles.visibility.characters import speakable
from ships.officers.models import Officer, Tour
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.state import Fate, Job


def officers_of(campaign_id: int) -> QuerySet[Officer]:
    officers = Officer.objects.filter(campaign_id=campaign_id).select_related("character")
    return officers.prefetch_related("tours__battle__thread").order_by("pk")


@prepared
def _trained(character_id: int) -> QuerySet[Officer]:
    return Officer.objects.filter(character_id=character_id).order_by("pk")


class Officers(Personnel):
    fills_seats = True

    def candidates(self, battle: Battle, seat: Seat, user_id: int) -> QuerySet[Officer]:
        return officers_of(battle.thread.campaign_id).filter(
            character__in=speakable(user_id, battle.thread.campaign_id)
        )

    def seated(
        self, battle: Battle, seat: Seat, user_id: int, character: Character | None, dice: Dice
    ) -> tuple[Character | None, list[Event]]:
        """The player's living officer for the job comes back, skill and all. Only a new one is rolled (T5).

        So a character who is chosen takes over that training, and choosing another gives no second roll.
        """
        job = Job(seat.key.rpartition("/")[2])
        officer = self._free_officer(battle, seat, user_id, job, character)
        throws = []
        if officer is None:
            officer = Officer(campaign_id=battle.thread.campaign_id, job=job)
            character = character or _recruit(battle, seat, user_id, job)
            if job is not Job.CAPTAIN:
                throws.append(Throw(10, dice.roll("skill", seat.key, 10), "skill"))
                officer.first_skill = max(_least_skill(battle), throws[0].value)
        officer.character = character or officer.character
        officer.save()
        self.signed_on(officer, user_id)
        Tour.objects.update_or_create(
            battle=battle, seat=seat.key, defaults={"officer": officer, "ship": seat.unit_name}
        )
        text = f"{officer} is {seat.unit_name}’s {TITLES[job]}{_skill_in_words(officer, battle)}"
        return officer.character, [Event("T5", text, Weight.DETAIL, tuple(throws))]

    def signed_on(self, officer: Officer, user_id: int) -> None:
        """A faction's officer is lent to whoever takes their seat."""
        character = officer.character
        if not speakable(user_id, character.campaign_id).filter(pk=character.pk).exists():
            character.borrower_id = user_id
            character.save(update_fields=["borrower"])

    def record(self, character: Character) -> list[tuple[str, str]]:
        lines = []
        for officer in _trained(character.pk):
            prefetch_related_objects([officer], "tours__battle")
            skill = f"Skill {officer.skill}" if officer.skill else "Serves"
            lines.append((TITLES[Job(officer.job)].capitalize(), "Killed in action" if officer.is_dead else skill))
        return lines

    def _free_officer(
        self, battle: Battle, seat: Seat, user_id: int, job: Job, character: Character | None
    ) -> Officer | None:
        busy = _tours(battle).exclude(seat=seat.key).values("officer")
        dead = Tour.objects.filter(officer=OuterRef("pk"), fate=Fate.DEAD, battle__phase__in=OVER)
        free = self.candidates(battle, seat, user_id).filter(~Exists(dead), job=job).exclude(pk__in=busy)
        return (character and free.filter(character=character).first()) or free.first()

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
            had_died = tour.fate == Fate.DEAD
            tour.fate = str(facts[unit][f"officer.{job}"])
            tour.victory = isinstance(victors, list) and job in victors
            if isinstance(skill, int):
                tour.skill_gain = skill - began_with[unit][job]
            tour.save()
            follow_fate(tour.officer, had_died)


def follow_fate(officer: Officer, had_died: bool = False) -> None:
    """A rewind, or a GM, can take back a death in battle, but none in the story. Nor does dying introduce anyone."""
    cast = Character.objects.filter(pk=officer.character_id).exclude(status__in=Character.UNLISTED)
    if officer.tours.filter(fate=Fate.DEAD).exists():
        cast.update(status=Character.Status.DEAD)
    elif had_died:
        cast.filter(status=Character.Status.DEAD).update(status=Character.Status.ACTIVE)


def _recruit(battle: Battle, seat: Seat, user_id: int, job: Job) -> Character:
    thread = battle.thread
    (role,) = roles_of(thread.campaign_id, [user_id])
    model = characters.newcomer(role, thread.campaign_id, "", thread.is_secret)
    fields = {"player_id": model.player_id, "faction_id": model.faction_id, "status": model.status}
    posting = {"ship": seat.unit_name, "position": TITLES[job].capitalize()}
    return characters.stock_character(thread.campaign_id, "Capt." if job is Job.CAPTAIN else "Lt.", **fields, **posting)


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
    held = battle.seats.filter(key=OuterRef("seat"), speaker=OuterRef("officer__character"), player__isnull=False)
    return Tour.objects.filter(Exists(held), battle=battle)
