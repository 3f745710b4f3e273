"""What a faction's members can order between battles."""

from typing import Any

from battles.engine.errors import Refusal
from battles.visibility.access import Role
from battles.war.book import Book, open_book
from battles.war.figures import figures_of
from battles.war.hooks import DEEDS, Deed
from battles.war.models import Unit


def commands(role: Role, faction_id: int | None) -> bool:
    """A faction's members do, and so does a GM who has joined none (W1)."""
    return faction_id is not None and role.reads_faction(faction_id)


def hindrances(unit: Unit) -> dict[type[Deed], str]:
    """The orders that suit a unit, each with what stands in its way, if anything does."""
    if not (unit.is_free and unit.faction_id):
        return {}
    figures = figures_of(unit.campaign_id)
    return {deed: deed.hindrance(unit, figures) for deed in DEEDS.values() if deed.offered(unit)}


def deeds_for(unit: Unit) -> list[type[Deed]]:
    return [deed for deed, hindrance in hindrances(unit).items() if not hindrance]


def order(role: Role, unit: Unit, deed: type[Deed], data: Any) -> Unit:
    """`data` is the deed's form, which is checked afresh with the book open."""
    with open_book(unit.campaign_id, role.user_id) as book:
        unit = _commanded(book, role, unit)
        require_free(unit)
        if not deed.offered(unit):
            raise Refusal(deed.rule, f"{unit} cannot do that now")
        if hindrance := deed.hindrance(unit, book.figures):
            raise Refusal(deed.rule, hindrance)
        form = deed(unit, book.figures, data)
        if not form.is_valid():
            raise Refusal(
                deed.rule, " ".join(str(error) for errors in form.errors.values() for error in errors).rstrip(".")
            )
        form.carry_out(book)
        return unit


def call_off(role: Role, unit: Unit) -> None:
    with open_book(unit.campaign_id, role.user_id) as book:
        unit = _commanded(book, role, unit)
        if (errand := unit.errand) is None:
            return  # a double click
        if errand.destination_id:
            raise Refusal("W5", "A fleet cannot turn back")
        book.call_off(unit)
        book.note(unit, errand.deed.rule, f"{errand}: called off")


def require_free(unit: Unit) -> None:
    if not unit.serving:
        raise Refusal("W1", f"{unit} is no longer in service")
    if unit.posting:
        raise Refusal("W3", f"{unit} is in a battle until that is archived")
    if not unit.place_id:
        raise Refusal("W5", f"{unit} is on a journey")
    if unit.errand:
        raise Refusal("W1", f"{unit} is busy ({unit.errand}). Call that off first")


def _commanded(book: Book, role: Role, unit: Unit) -> Unit:
    unit = book.campaign.units.get(pk=unit.pk)
    if not commands(role, unit.faction_id):
        raise Refusal("W1", f"{unit} is not yours to command")
    return unit
