import re

from allauth.account.models import EmailAddress

from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify
from tests.support.cast import signed_in
from tests.support.pages import Page, read

PREFERENCES = "/notices/preferences/"


def nudge(user, thread, text="It is your turn.", kind=NoticeKind.TURN, post=None):
    notify([user.pk], kind, thread, text, post)


def listed(user):
    return [notice.text for notice in signed_in(user).get("/notices/").context["notices"]]


def bell(user):
    """What a screen reader says of it, after its name."""
    link = re.search(r'<a class="bell".*?</a>', read(user, "/rules/").html, re.DOTALL)[0]
    return " ".join(Page(link).text.split()[1:])


def choose(user, **changes):
    """None clears a tick."""
    data = read(user, PREFERENCES).form() | changes | {"do": "choose"}
    sent = {name: value for name, value in data.items() if value is not None}
    assert signed_in(user).post(PREFERENCES, sent).status_code == 302


def connect(user, url):
    assert signed_in(user).post(PREFERENCES, {"do": "connect", "url": url}).status_code == 302


def confirm(*users):
    for user in users:
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
