"""A post as phpBB stores it, turned back into the BBCode that its author typed."""

import re
from html import unescape

# From 3.2 it is XML around the typed text. Before that, each tag carried the post's own id, and links were HTML.
XML = re.compile(r"<([rt])[ >].*</\1>|<[rt]/>", re.DOTALL)
TAG = re.compile(r"<[^<>]*>")
UID = re.compile(r"\[/[a-z*]{1,20}(?::[a-z])?:([0-9a-z]{5,10})\]")
SMILEY = re.compile(r"<!-- s(\S{1,50}) --><img [^<>]*><!-- s\1 -->")
LINK = re.compile(r'<!-- ([mlwe]) --><a [^<>]*?href="(?:mailto:)?([^"<>]*)"[^<>]*>[^<>]*</a><!-- \1 -->')
ATTACHMENT = re.compile(r"\[attachment=[0-9]+\]([^\[\]]*)\[/attachment\]")
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")
# phpBB has no Markdown, so its marks are escaped, but not in code, a tag or an address.
AS_IT_IS = r"\[code\b.*?(?:\[/code\]|\Z)|\[(?:url|img|email)\][^\[]*|\[[^\[\]\n]{1,500}\]|(?:https?://|www\.)[^\s\[]+"
MARK = r"[\\*`~]|(?<![^\W_])_|_(?![^\W_])|^ *(?:[-+#>=]|[0-9]{1,9}[.)](?= ))"
MARKDOWN = re.compile(f"(?P<kept>{AS_IT_IS})|{MARK}", re.DOTALL | re.MULTILINE | re.IGNORECASE)


def name(stored: str) -> str:
    """Titles and names are stored as HTML."""
    return ENTITY.sub(lambda entity: unescape(entity[0]), stored)


def typed(stored: str, is_escaped: bool) -> str:
    """`is_escaped` says that it is from phpBB, which its text alone cannot always tell."""
    if XML.fullmatch(stored):
        text = name(TAG.sub("", stored))
    elif (uid := UID.search(stored)) or is_escaped or SMILEY.search(stored) or LINK.search(stored):
        text = LINK.sub(r"\2", SMILEY.sub(r"\1", stored)).replace("<br />", "\n")
        text = name(TAG.sub("", _without_uid(text, uid[1]) if uid else text))
    else:
        return stored
    text = ATTACHMENT.sub(r"(attached: \1)", text)
    return MARKDOWN.sub(lambda found: found["kept"] or f"{found[0][:-1]}\\{found[0][-1]}", text)


def _without_uid(text: str, uid: str) -> str:
    return re.sub(rf"(?::[uo])?:{uid}\]", "]", text.replace(f"[/*:m:{uid}]", ""))
