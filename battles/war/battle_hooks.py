"""Where the referee meets the rosters."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.urls import reverse

from battles.engine.errors import Refusal
from battles.engine.names import fold
from battles.engine.protocol import Outcome
from battles.games import Approval, BattleHooks, Front
from battles.models import Battle, Campaign, Thread
from battles.visibility.access import Role
from battles.war import mustering, offers, results, rulings
from battles.war.hooks import BATTLE_ADAPTERS
from battles.war.models import Engagement, Posting
from battles.war.settings import settings_of
from battles.war.visibility import VisibleWar


class Rosters(BattleHooks):
    def require_side(self, battle: Battle, role: Role, side: str) -> None:
        engagement = Engagement.objects.filter(pk=battle.pk).first()
        if engagement and not mustering.acts_for(role, engagement, side):
            raise Refusal("W3", f"In this battle only members of {side} act for it")

    def require_open_muster(self, battle: Battle, role: Role) -> None:
        if not role.is_gm and Engagement.objects.filter(pk=battle.pk).exists():
            raise Refusal("W3", "This battle is fought from the rosters, and only a GM can bring anything else")

    def withdrawn(self, battle: Battle, unit: str) -> None:
        Posting.objects.filter(engagement_id=battle.pk, piece=unit).delete()

    def archived(self, battle: Battle, outcomes: Sequence[Outcome]) -> None:
        results.settle(battle, outcomes)

    def approvals(self, campaigns: QuerySet[Campaign]) -> Sequence[Approval]:
        return rulings.awaiting(campaigns)

    def ship_address(self, campaign: Campaign, role: Role, name: str) -> str:
        units = VisibleWar(campaign, role).units
        return next((seen.url for seen in units if fold(seen.name) == fold(name)), "")

    def place_for(self, scene: Thread, role: Role, rules_id: str) -> tuple[str, str] | None:
        adapter, places = BATTLE_ADAPTERS.get(rules_id), scene.campaign.places.charted()
        place = next((place for place in places if fold(place.name) == fold(scene.setting)), None)
        if adapter is None or place is None or scene.is_secret:
            return None
        if not offers.attackers(VisibleWar(scene.campaign, role), adapter, place, settings_of(scene.campaign_id)):
            return None
        return place.name, f"{reverse('engage', args=[scene.campaign_id, place.pk, rules_id])}?scene={scene.pk}"

    def front(self, battle: Battle, role: Role) -> Front | None:
        engagement: Engagement | None = getattr(battle, "engagement", None)
        if engagement is None:
            return None
        adapter = BATTLE_ADAPTERS[battle.rules_id]
        is_open = battle.phase in mustering.phases(adapter)
        return Front(
            place=str(engagement.place),
            place_url=engagement.place.get_absolute_url(),
            result_url=engagement.get_absolute_url(),
            acts_for=[side for side, _ in battle.sides if mustering.acts_for(role, engagement, side)],
            musters_for=mustering.sides_for(role, engagement) if is_open else [],
            needed_sides=adapter.needed_sides(battle),
        )
