"""The name that a captain or an officer has until their player chooses one."""

from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

SURNAMES = (
    *("Okafor", "Lindqvist", "Tanaka", "Moreau", "Ibarra", "Novak", "Haddad", "Mbeki", "Kowal", "Ferreira", "Rao"),
    *("Adeyemi", "Castellan", "Dunmore", "Ekwall", "Galanis", "Huang", "Jarrah", "Keane", "Osei", "Petrov", "Quill"),
    *("Abara", "Bergstrom", "Calloway", "Demir", "Esposito", "Farouk", "Grieg", "Halloran", "Iyer", "Jansen", "Kimura"),
    *("Laurent", "Mendoza", "Nakamura", "Oyelaran", "Pereira", "Rahman", "Sandoval", "Thorne", "Ueda", "Varga", "Wren"),
    *("Xiang", "Yilmaz", "Zielinski", "Achebe", "Brandt", "Chaudhry", "Duarte", "Eriksen", "Fontaine", "Gallo", "Hale"),
    *("Ivanova", "Joshi", "Kaplan", "Lozano", "Mwangi", "Nguyen", "Ortega", "Park", "Rossi", "Sato", "Tembo", "Vance"),
)


def unused_name(in_use: Iterable[str]) -> str:
    """Rank alone does not tell two characters apart."""
    taken: set[str] = set()
    for name in map(str.casefold, in_use):
        without_rank = name.partition(" ")[2]
        taken.update((name, without_rank))
    return next(name for name in _names() if name.casefold() not in taken)


def _names() -> Iterator[str]:
    """Each surname alone, then each with one initial, and so on."""
    for length in count():
        for letters in product(ascii_uppercase, repeat=length):
            initials = "".join(f"{letter}. " for letter in letters)
            for surname in SURNAMES:
                yield initials + surname
