from dataclasses import dataclass

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle
from battles.war import mustering, offers
from battles.war.hooks import BATTLE_ADAPTERS, Symbol
from battles.war.models import Engagement

register = template.Library()


@dataclass(frozen=True)
class Front:
    engagement: Engagement
    sides: list[str]  # for which the viewer can muster now


@register.simple_tag
def front_of(viewer: Viewer) -> Front | None:
    """None for a battle that counts for nothing."""
    engagement: Engagement | None = getattr(viewer.battle, "engagement", None)
    if engagement is None:
        return None
    is_open = engagement.battle.phase in mustering.phases(BATTLE_ADAPTERS[engagement.battle.rules_id])
    return Front(engagement, mustering.sides_for(viewer.role, engagement) if is_open else [])


@register.simple_tag
def muster_buttons(viewer: Viewer, visible: VisibleBattle) -> offers.Buttons:
    return offers.buttons(viewer, visible)


@register.simple_tag
def insignia(symbol: Symbol) -> SafeString:
    address = f"{static(symbol.sprite)}#{symbol.name}"
    if symbol.is_outline:
        page = '<svg class="insignia outline" viewBox="-56 -56 112 112" aria-hidden="true"><use href="{}"/></svg>'
    else:
        page = '<svg class="insignia" aria-hidden="true"><use href="{}"/></svg>'
    return format_html(page, address)
