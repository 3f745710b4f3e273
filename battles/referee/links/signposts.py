from battles.forum.draft import ValidatedPost
from battles.models import Thread
from battles.prose.markup import render


def signpost(words: str, thread: Thread) -> ValidatedPost:
    """The referee's pointer from one thread to another. The words are the site's own, since they are Markdown."""
    return ValidatedPost(prose=render(f"[{words}]({thread.get_absolute_url()})"))
