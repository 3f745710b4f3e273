"""Finding things by their names: threads, lore, characters, and ships and troops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse

from battles.games import GAMES
from battles.models import Character, Thread
from battles.search import ranking
from battles.search.terms import Term
from battles.search.words import spaced
from battles.visibility.access import campaigns_for, may_open
from battles.visibility.characters import characters_for
from battles.war.models import Unit
from battles.war.visibility import known_units

MOST_OF_A_KIND = 100
MOST_SHOWN = 20
MOST_CATALOGUES = 3
BATCH = 500
NAMED = (Thread, Character, Unit)


@dataclass(frozen=True)
class Named:
    name: str
    kind: str
    campaign: str
    url: str


def words_for(row: Thread | Character | Unit) -> str:
    if isinstance(row, Character):
        return spaced(" ".join([row.rank, row.name, row.position, row.ship, row.biography]))
    return spaced(str(row))


def follow(instance: Thread | Character | Unit, **_: Any) -> None:
    """As it is saved."""
    instance.words = words_for(instance)


def fill_in() -> None:
    """For rows from before there were such words."""
    for model in NAMED:
        rows: Any = model.objects.filter(words="")
        while batch := list(rows[:BATCH]):
            for row in batch:
                follow(row)
            model.objects.bulk_update(batch, ["words"])


def find(user_id: int | None, terms: Sequence[Term], campaign_id: int | None, only_lore: bool) -> list[Named]:
    """The best match first."""
    wanted = reduce(
        and_,
        (~Q(words__contains=term.spaced) if term.is_unwanted else Q(words__contains=term.spaced) for term in terms),
    )
    wanted &= Q(campaign_id=campaign_id) if campaign_id else Q()
    threads = Thread.objects.filter(wanted, may_open(user_id, "pk"))
    threads = threads.select_related("campaign", "board", "battle").defer("battle__state", "battle__setup")
    if only_lore:
        found = list(_threads(threads.filter(kind=Thread.Kind.LORE), terms))
    else:
        found = [*_characters(user_id, wanted, terms), *_threads(threads, terms), *_units(user_id, wanted, terms)]
        found += _catalogued(user_id, terms, campaign_id)
    return sorted(found, key=lambda named: -ranking.name_score(named.name, terms))[:MOST_SHOWN]


def _best(rows: QuerySet[Any], terms: Sequence[Term]) -> QuerySet[Any]:
    return rows.order_by(ranking.score("words", terms).desc(), "-pk")[:MOST_OF_A_KIND]


def _threads(threads: QuerySet[Thread], terms: Sequence[Term]) -> Iterator[Named]:
    for thread in _best(threads, terms):
        kind = "Scene" if thread.in_character else "Lore" if thread.kind == Thread.Kind.LORE else "Thread"
        yield Named(
            thread.title,
            "Battle" if hasattr(thread, "battle") else kind,
            thread.campaign.name,
            thread.get_absolute_url(),
        )


def _characters(user_id: int | None, wanted: Q, terms: Sequence[Term]) -> Iterator[Named]:
    cast = characters_for(user_id).filter(wanted, campaign__practice_of=None).select_related("campaign")
    for character in _best(cast, terms):
        yield Named(str(character), "Character", character.campaign.name, character.get_absolute_url())


def _units(user_id: int | None, wanted: Q, terms: Sequence[Term]) -> Iterator[Named]:
    for unit in _best(known_units(user_id).filter(wanted).select_related("campaign"), terms):
        yield Named(unit.name, unit.kind.noun.capitalize(), unit.campaign.name, unit.get_absolute_url())


def _catalogued(user_id: int | None, terms: Sequence[Term], campaign_id: int | None) -> Iterator[Named]:
    """Classes of ship and types of troops, in the campaign that is asked for, or else in the searcher's first few."""
    campaigns = campaigns_for(user_id).filter(Q(pk=campaign_id) if campaign_id else Q(joined=True, practice_of=None))
    for campaign in campaigns.order_by("pk")[:MOST_CATALOGUES]:
        for page in (page for game in GAMES.values() for page in game.campaign_pages):
            for name in page.names(campaign):
                if ranking.matches(name, terms):
                    yield Named(name, page.title, campaign.name, reverse(page.route, args=[campaign.pk]))
