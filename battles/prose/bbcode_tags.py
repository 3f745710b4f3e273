"""What each BBCode tag becomes, as phpBB, XenForo, MyBB, SMF, ProBoards and Discourse write them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape

from battles.prose.colours import nearest_tone

Html = tuple[str, str]  # what opens, and what closes

ATTRIBUTE = re.compile(r"""(\w+)=(?:["“](.*?)["”]|'(.*?)'(?= |$)|(.*?)(?= \w+=|$))""")
SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?![0-9])|/|#", re.IGNORECASE)
WEB_ADDRESS = re.compile(r"https?://\S+|/\S+", re.IGNORECASE)
BULLETS = {"", "*", "disc", "circle", "square", "none"}
NUMBERINGS = {"decimal": "1", "lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
SIZES = ("small", "large", "huge")
NAMED_SIZES = {"xx-small": 60, "x-small": 70, "small": 85, "medium": 100, "large": 120, "x-large": 150, "xx-large": 200}
STEPPED_SIZES = (60, 70, 85, 100, 120, 150, 200)  # 1 to 7, as in XenForo
NORMAL_SIZE = {"px": 15, "pt": 11, "em": 1, "rem": 1, "%": 100}
ALIGNMENTS = ("left", "center", "right", "justify")
NO_STYLE: Html = ("", "")

ALIASES = {"colour": "color", "centre": "center", "iurl": "url", "link": "url", "blockquote": "quote"}
BLOCKS = {
    *("quote", "spoiler", "details", "list", "ul", "ol", "li", "*", "table", "thead", "tbody", "tr", "td", "th"),
    *(*ALIGNMENTS, "align", "indent", "div", "p", "hr", "ltr", "rtl", "heading", "h1", "h2", "h3", "h4", "h5", "h6"),
}
# Outside one of these, such a tag means nothing, and stays as it was typed.
PARENTS = dict.fromkeys(("*", "li"), ("list", "ul", "ol")) | dict.fromkeys(
    ("tr", "td", "th", "thead", "tbody"), ("table",)
)


@dataclass(frozen=True)
class Tag:
    name: str
    closes: bool
    value: str  # of [name=value]
    attributes: dict[str, str]  # of [name key=value]

    @classmethod
    def read(cls, name: str, closes: bool, rest: str) -> "Tag":
        """`rest` is empty, or starts with "=" or a space."""
        attributes = {}
        for found in ATTRIBUTE.finditer("_" + rest if rest.startswith("=") else rest):
            attributes[found[1].lower()] = next(filter(None, found.groups()[1:]), "").strip()
        return cls(ALIASES.get(name.lower(), name.lower()), closes, attributes.pop("_", ""), attributes)

    def given(self, *keys: str) -> str:
        """Its value, or else the first of these attributes."""
        return self.value or next((self.attributes[key] for key in keys if key in self.attributes), "")


def link(address: str) -> Html | None:
    if not address or " " in address:
        return None
    if not SCHEME.match(address):
        address = f"https://{address}"
    return f'<a href="{escape(address)}">', "</a>"


def _quote(tag: Tag) -> Html:
    """Forums add fields after the name: `Reyes;41`, `Reyes, post: 812, member: 44`."""
    author = re.split(r";|, (?:post|topic|member):", tag.given("author", "name"))[0].removeprefix("@")
    cite = f"<cite>{escape(author)}</cite>" if author else ""
    return f"<blockquote>{cite}", "</blockquote>"


def _fold(tag: Tag) -> Html:
    title = tag.given("title") or tag.name.removeprefix("i").capitalize()
    return f"<details><summary>{escape(title)}</summary>", "</details>"


def _list(tag: Tag) -> Html | None:
    style = tag.given("type") or ("1" if tag.name == "ol" else "")
    numbering = NUMBERINGS.get(style.lower(), style)
    if numbering in NUMBERINGS.values():
        return f'<ol type="{numbering}">', "</ol>"
    return ("<ul>", "</ul>") if style.lower() in BULLETS else None


def _cell(tag: Tag) -> Html:
    spans = [(key, tag.attributes.get(key, "")) for key in ("colspan", "rowspan")]
    attributes = "".join(f' {key}="{count}"' for key, count in spans if re.fullmatch("[1-9][0-9]?", count))
    return f"<{tag.name}{attributes}>", f"</{tag.name}>"


def _styled(look: str) -> Html:
    # A <b>, unlike a <span>, is carried into the next paragraph when the HTML is tidied.
    return f'<b class="{look}">', "</b>"


def _colour(tag: Tag) -> Html | None:
    colour = tag.value or tag.name
    if colour.lower() in ("transparent", "inherit"):
        return NO_STYLE
    tone = nearest_tone(colour)
    return _styled(f"ink-{tone}") if tone else None


def _size(tag: Tag) -> Html | None:
    percent = _percent(tag.given("size").lower())
    if percent is None:
        return None
    if percent >= 170:
        return _styled("size-huge")
    if percent >= 115:
        return _styled("size-large")
    return _styled("size-small") if percent <= 87 else NO_STYLE


def _percent(size: str) -> float | None:
    """Of the normal size. A bare number is a step in XenForo and SMF, pixels in MyBB, and a percentage in phpBB."""
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)(px|pt|r?em|%)?", size)
    if found is None:
        return NAMED_SIZES.get(size)
    number, unit = float(found[1]), found[2]
    if not unit and 1 <= number <= len(STEPPED_SIZES):
        return STEPPED_SIZES[int(number) - 1]
    unit = unit or ("px" if number < 50 else "%")
    return 100 * number / NORMAL_SIZE[unit]


def _font(tag: Tag) -> Html:
    """The face is the site's own. ProBoards gives colour and size here too."""
    tone = nearest_tone(tag.attributes.get("color", ""))
    colour = _styled(f"ink-{tone}") if tone else NO_STYLE
    size = _size(Tag("size", False, tag.attributes.get("size", ""), {})) or NO_STYLE
    return colour[0] + size[0], size[1] + colour[1]


def _aligned(tag: Tag) -> Html:
    side = tag.name if tag.name in ALIGNMENTS else tag.given("align").lower()
    return (f'<div class="align-{side}">' if side in ALIGNMENTS else "<div>"), "</div>"


def _heading(tag: Tag) -> Html:
    level = "h3" if (tag.value or tag.name[1:]) in ("1", "2") else "h4"
    return f"<{level}>", f"</{level}>"


def _element(name: str) -> Callable[[Tag], Html | None]:
    return lambda tag: None if tag.value else (f"<{name}>", f"</{name}>")


PAIRED: dict[str, Callable[[Tag], Html | None]] = {
    **{name: _element(name) for name in ("b", "i", "u", "s", "em", "strong", "sub", "sup", "li")},
    **dict.fromkeys(("strike", "del"), _element("s")),
    "ins": _element("u"),
    "tt": _element("code"),
    "quote": _quote,
    **dict.fromkeys(("spoiler", "ispoiler", "details"), _fold),
    **dict.fromkeys(("list", "ul", "ol"), _list),
    **dict.fromkeys(("table", "thead", "tbody", "tr", "td", "th"), _cell),
    **dict.fromkeys(("url", "a"), lambda tag: link(tag.given("href", "url"))),
    "email": lambda tag: link(f"mailto:{tag.value}") if tag.value else None,
    **dict.fromkeys(("color", "red", "green", "blue", "black", "white"), _colour),
    "size": _size,
    "small": lambda tag: _styled("size-small"),
    "big": lambda tag: _styled("size-large"),
    "font": _font,
    **dict.fromkeys((*ALIGNMENTS, "align", "div", "p"), _aligned),
    "indent": lambda tag: ('<div class="indent">', "</div>"),
    **dict.fromkeys(("ltr", "rtl"), lambda tag: (f'<div dir="{tag.name}">', "</div>")),
    **dict.fromkeys(("heading", "h1", "h2", "h3", "h4", "h5", "h6"), _heading),
    "me": lambda tag: (f"<i>* {escape(tag.value)} ", "</i>"),
    # Their words are kept, in the site's own look.
    **dict.fromkeys(("span", "bgcolor", "highlight", "glow", "shadow", "move", "marquee"), lambda tag: NO_STYLE),
    **dict.fromkeys(("abbr", "acronym", "user", "member", "mention", "anchor"), lambda tag: NO_STYLE),
}
ENCLOSING = ("url", "iurl", "email", "img", "video", "media", "youtube", "attach", "attachment", "time")
SINGLE = ("hr", "br", "img", "attachment", "date")


def enclosed(tag: Tag, inside: str) -> tuple[str, str] | None:
    """The words and the address, if any, of a tag whose inside is not prose. Nothing is loaded from another host."""
    if tag.name in ("attach", "attachment"):
        return f"(Attachment: {inside})", ""
    if tag.name == "time":
        is_timestamp = re.fullmatch("[0-9]{1,10}", inside)
        return (f"{datetime.fromtimestamp(int(inside), UTC):%Y-%m-%d %H:%M} UTC" if is_timestamp else inside), ""
    if " " in inside:
        return None
    if tag.name == "url":
        return None if tag.given("href", "url") else (inside, inside)
    if tag.name == "email":
        return None if tag.value else (inside, f"mailto:{inside}")
    if WEB_ADDRESS.fullmatch(inside):
        return inside, inside
    if "youtube" in (tag.name, tag.value.lower()):
        address = f"https://www.youtube.com/watch?v={inside}"
        return address, address
    return (f"({tag.value}: {inside})", "") if tag.name == "media" else None


def single(tag: Tag) -> tuple[str, str] | None:
    """As `enclosed`, for a tag with no inside."""
    if tag.name == "img" and WEB_ADDRESS.fullmatch(address := tag.given("src")):
        return tag.attributes.get("alt") or address, address
    if tag.name == "attachment" and (name := tag.given("id")):
        return f"(Attachment: {name})", ""
    if tag.name == "date" and tag.value:
        parts = tag.value, tag.attributes.get("time"), tag.attributes.get("timezone")
        return " ".join(filter(None, parts)), ""
    return None
