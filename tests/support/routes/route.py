"""What each route answers to each kind of visitor.

An outcome is a word of one letter for each visitor, in the order of VISITORS:

    o  200, a page           r  a redirect           n  204, nothing new
    -  404                   s  sent to sign in      x  403                 m  405, wrong method
    t  401, no token         f  422, refused
"""

from dataclasses import dataclass, field

VISITORS = ("stranger", "spectator", "enemy", "ally", "owner", "gm", "other_gm")
OPEN, MEMBERS, GM, WRONG_METHOD = "ooooooo", "soooooo", "s----o-", "mmmmmmm"
ACTS, GM_ACTS, OWNER, OWNER_ACTS, NOBODY = "srrrrrr", "s----r-", "s---o--", "s---r--", "s------"
MISSING = 987_654

# Who can know that a thing exists. To the rest it must answer as a missing one does.
AUDIENCES = {
    "public": set(VISITORS),
    "private": {"enemy", "ally", "owner", "gm"},
    "faction": {"ally", "owner", "gm"},
    "whisper": {"owner", "gm"},
    "own": {"owner"},
    "chosen": {"enemy", "owner", "gm"},
    "several": {"enemy", "owner", "gm"},
    "pair": {"enemy", "owner"},
    "gms": {"gm"},
}


@dataclass(frozen=True)
class Route:
    """The outcomes where all is public. `of` names what the address points to."""

    of: str
    get: str
    post: str = WRONG_METHOD
    data: dict = field(default_factory=dict)  # a form that would be accepted from someone with the right
    query: str = ""
