"""What the leak tests of pages, the archive and exports share."""

from importlib import import_module

from battles import games
from battles.forum import editing
from tests.support.cast import post, viewer

SECRECY = {rules: import_module(f"tests.support.secrecy.{rules}") for rules in [*games.GAMES, "ambush"]}


def forum_secrets(cast, thread):
    whisper = post(cast.kor, thread, text="I mean to run.\n/roll d20", to="gm")
    yield "a whisper to the GM"
    editing.edit(viewer(cast.kor, thread), whisper, "I mean to fight.")
    yield "editing it"
    post(cast.gwen, thread, text="Noted.", to=str(cast.kor.pk))
    yield "the GM’s answer"
