"""How well one text matches. Nothing but that text counts, so what a searcher may not read changes no order."""

from collections.abc import Sequence
from typing import Any

from django.db.models import ExpressionWrapper, FloatField, Value
from django.db.models.functions import Cast, Length, Replace

from battles.search.terms import Term
from battles.search.words import spaced

# As in BM25, but with a fixed usual length, and no weight for a word's being rare.
SATURATION, LENGTH_WEIGHT, USUAL_CHARACTERS = 1.2, 0.75, 600


def score(words: str, terms: Sequence[Term]) -> ExpressionWrapper[Any]:
    """For annotating rows, whose stored words are at the path `words`."""
    sought = [term.spaced for term in terms if not term.is_unwanted]
    if len(sought) > 1:
        sought.append(f" {' '.join(term.phrase for term in terms if not term.is_unwanted)}")  # all together, in order
    length = Cast(Length(words), FloatField())
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length / USUAL_CHARACTERS)
    total: Any = Value(0.0)
    for phrase in sought:
        times = (length - Length(Replace(words, Value(phrase), Value("")))) / len(phrase)
        total += 1 - damping / (times + damping)
    return ExpressionWrapper(total, FloatField())


def name_score(name: str, terms: Sequence[Term]) -> float:
    """The share of a name that was asked for."""
    words = spaced(name)
    return sum(len(term.words) for term in terms if term.spaced in words) / max(1, len(words.split()))


def matches(name: str, terms: Sequence[Term]) -> bool:
    words = spaced(name)
    return all((term.spaced in words) != term.is_unwanted for term in terms)
