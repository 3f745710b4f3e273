"""`@name`, and whispers."""

import pytest

from battles.forum import editing
from battles.gm import moderation
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.prose.markup import render
from battles.prose.mentions import MOST_MENTIONS, mentions
from spacewars.accounts.models import User
from tests.support.cast import post, signed_in, viewer
from tests.support.notices import listed


def told():
    """Everyone who has been, since this was last asked."""
    new = Notice.objects.filter(kind=NoticeKind.MENTION, read=False)
    names = sorted(new.values_list("user__username", flat=True))
    new.update(read=True)
    return names


@pytest.mark.parametrize(
    "text",
    [
        *("@kor", "Well, @kor, well?", "(@kor)", "**@kor**", "[b]@kor[/b]", "@kor’s ship", "- @kor", "@kor @KOR"),
        *("[quote]@amy[/quote]\n@kor", "> @amy\n@kor", "`@amy` @kor", '[a](/x "> @amy") @kor', "<code> @kor"),
    ],
)
def test_a_name_in_the_writers_own_words_is_a_mention(text):
    assert mentions(render(text).html) == ["kor"]


@pytest.mark.parametrize(
    "text",
    [
        *("> @kor", "[quote=@kor][quote]a[/quote]\n\n@kor[/quote]", "`@kor`", "```\n@kor\n```", "@ kor"),
        *("ada@kor.example.org", "ada@kor", "https://example.org/@kor", "https://example.org/?to=@kor"),
    ],
)
def test_a_name_in_a_quote_code_or_an_address_is_not(text):
    assert mentions(render(text).html) == []


def test_only_so_many_names_count():
    assert len(mentions(render(" ".join(f"@n{number}" for number in range(5000))).html)) == MOST_MENTIONS


def test_names_are_found_as_people_type_them(cast, talk):
    for name in ("Émile", "kor.jr", "t+pol", "dot."):
        User.objects.create_user(name)
    typed = {"@KOR.": ["kor"], "@kor.jr.": ["kor.jr"], "@kor...well": ["kor"], "@émile!": ["Émile"], "@dot.": ["dot."]}
    typed |= {"@t+pol": ["t+pol"], "@GM": ["gwen"], "@ada @nobody @everyone @korx @...": []}
    for text, names in typed.items():
        post(cast.ada, talk, text=text)
        assert told() == names, text


def test_each_is_told_once_however_the_post_is_edited_or_resent(cast, thread):
    for _ in range(2):
        mine = post(cast.ada, thread, text="@kor", token="once")
    assert told() == ["kor"]
    for text, names in (("@kor and @amy", ["amy"]), ("Nobody.", []), ("@kor and @amy", [])):
        editing.edit(viewer(cast.ada, thread), mine, text)
        assert told() == names
    Notice.objects.all().delete()  # as pruning does
    editing.edit(viewer(cast.ada, thread), mine, "@kor and @amy!")
    assert told() == []


def test_a_whisper_tells_its_reader_and_nobody_outside_it(cast, thread):
    post(cast.ada, thread, text="@amy, do not tell @kor.", to=str(cast.amy.pk))
    assert told() == ["amy"]
    assert listed(cast.amy) == ["ada whispers to you."]
    post(cast.ada, thread, text="About @kor.", to="gm")
    assert told() == ["gwen"]


def test_a_whisper_that_goes_with_open_orders_is_as_private(cast):
    post(cast.ada, cast.duel(), "raise shields", "@kor will never see it coming.", to="gm")
    assert told() == ["gwen"]


def test_a_factions_thread_tells_only_those_who_can_open_it(cast):
    cast.discussion("@amy @kor @sam @gwen", cast.campaign.factions.get(name="Earth"))
    assert told() == ["amy", "gwen"]


def test_deleting_the_words_takes_the_notice_back(cast, talk):
    mine = post(cast.ada, talk, text="@kor")
    assert listed(cast.kor) == ["ada mentions you."]
    editing.delete(viewer(cast.ada, talk), mine)
    assert listed(cast.kor) == []


def test_the_bell_counts_a_mention_only_while_it_stands(cast, talk):
    def bell():
        return signed_in(cast.kor).get("/rules/").context["user"].unread_notices

    mine, ada = post(cast.ada, talk, text="@kor"), viewer(cast.ada, talk)
    counts = [bell()]
    for change in (
        lambda: editing.edit(ada, mine, "Nobody."),
        lambda: editing.edit(ada, mine, "@kor after all."),
        lambda: moderation.set_hidden(cast.campaign, cast.gwen.pk, mine, True, "Rude."),
        lambda: moderation.set_hidden(cast.campaign, cast.gwen.pk, mine, False, "Not so."),
        lambda: editing.delete(ada, mine),
    ):
        change()
        counts.append(bell())
    assert counts == [1, 0, 1, 0, 1, 0]
