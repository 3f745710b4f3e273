from django.db import models

from battles.engine import limits
from battles.models import Battle, Campaign, Character
from battles.models.battles import OVER
from ships.rules.tiles.ending import BEST_SKILL


class Officer(models.Model):
    """A character's training for one job. Skill and fate follow from the record, so a rewind takes them back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="officers")
    character = models.ForeignKey(Character, models.CASCADE, related_name="officers")
    job = models.CharField(max_length=10)
    first_skill = models.PositiveSmallIntegerField(null=True)  # before the record's gains; a captain has none

    def __str__(self) -> str:
        return str(self.character)

    @property
    def record(self) -> list["Tour"]:
        return [tour for tour in self.tours.all() if tour.fate and tour.battle.phase in OVER]

    @property
    def skill_gained(self) -> int:
        return sum(tour.skill_gain for tour in self.record)

    @property
    def skill(self) -> int | None:
        """T5."""
        if self.first_skill is None:
            return None
        return max(1, min(BEST_SKILL, self.first_skill + self.skill_gained))

    def set_skill(self, skill: int) -> None:
        """The record stands, so a rewind still takes back what its battle gave."""
        self.first_skill = max(1, skill - self.skill_gained)
        Officer.objects.filter(pk=self.pk).update(first_skill=self.first_skill)

    @property
    def is_dead(self) -> bool:
        return any(tour.fate == "dead" for tour in self.record)


class Tour(models.Model):
    """An officer's service in one seat of one battle."""

    officer = models.ForeignKey(Officer, models.CASCADE, related_name="tours")
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="+")
    seat = models.CharField(max_length=100)
    ship = models.CharField(max_length=limits.NAME_CHARACTERS)
    fate = models.CharField(max_length=10, blank=True)  # empty until the after-battle step
    victory = models.BooleanField(default=False)
    skill_gain = models.SmallIntegerField(default=0)  # by a victory, or by the GM's corrections

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "seat"], name="one_tour_a_seat")]

    def __str__(self) -> str:
        return f"{self.officer} aboard {self.ship}"
