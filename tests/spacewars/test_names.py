"""A name is only ever text, and a deleted account takes only its name away."""

import pytest

from battles.models import Action, Campaign, Phase, Thread
from tests.support.cast import battle, delete_as_operator, post, signed_in
from tests.support.pages import Page, fill, read


@pytest.mark.parametrize(
    ("typed", "shown"), [("<script>a</script>",) * 2, ('"><svg onload=a>&lt;',) * 2, ("=1+1\r\n@all", "=1+1 @all")]
)
def test_a_hostile_name_stays_text_on_every_page(cast, typed, shown):
    gwen, kor = signed_in(cast.gwen), signed_in(cast.kor)
    url = fill(gwen, "/campaigns/new/", name=typed, about=typed, factions="Earth").url
    fill(gwen, f"{url}factions/new/", name=typed)
    fill(gwen, f"{url}ship-classes/edit/?copy=NX", name=typed, about=typed)
    faction = Campaign.objects.get(name=shown).factions.get(name=shown)
    room = faction.boards.get().get_absolute_url()
    talk = fill(gwen, f"{room}new/", title=typed, text="Hail", setting=typed, story_date=typed).url
    sheet = fill(gwen, f"{url}characters/new/", name=typed, ship=typed, position=typed, biography=typed).url
    story = [room, sheet, f"{url}cast/", f"{talk}settings/", fill(gwen, f"{url}episodes/new/", title=typed).url]
    story += [fill(gwen, f"{url}lore/new/", title=typed, text=typed).url, f"{url}lore/", f"{url}boards/"]
    duel = fill(gwen, f"{url}battles/new/", title=typed).url
    fill(gwen, f"{duel}enlist/", name=typed, ship_class=shown, side=shown, character=typed)
    fill(kor, f"{duel}enlist/", name="Somraw", side="Earth")
    pages = [Page(gwen.get(duel))]

    gwen.post(f"{duel}muster/", {"start": ""})
    thread = Thread.objects.get(battle__phase=Phase.RUNNING)
    key = post(cast.gwen, thread, "fire beam 1 at Somraw", "Fire", character=typed).key
    gwen.post(f"{duel}post/", {"text": gwen.get(f"/posts/{key}/quote/").json()["text"]})
    urls = ["/", url, talk, duel, cast.gwen.get_absolute_url(), f"/posts/{key}/report/", f"/posts/{key}/history/"]
    urls += [url + path for path in ("settings/", "ship-classes/", "battles/new/")]
    urls += [duel + path for path in ("end/", "standing-orders/", "poll/?cursor=0-0", "replace/", "hand-over/")]
    urls += [*story, "/gm/", f"{url}audit/"]
    for page in [*pages, Page(kor.get(duel)), *(Page(gwen.get(url)) for url in urls)]:
        assert page.unsafe() == []
        assert shown in page.text


def test_a_deleted_account_leaves_its_battles_whole(cast):
    thread, talk = cast.duel(), cast.discussion()
    post(cast.ada, thread, "fire beam 4 at Raptor", "For Earth!")
    log, state = list(Action.objects.order_by("pk").values()), bytes(battle(thread).state)

    delete_as_operator("accounts/user", cast.ada.pk)
    *kept, freed = Action.objects.order_by("pk").values()
    assert (kept, freed["kind"], bytes(battle(thread).state)) == (log, "player", state)
    for user in (None, cast.kor, cast.gwen):
        text = read(user, thread.get_absolute_url()).text
        assert all(words in text for words in ("For Earth!", "fire beam 4 at Raptor", "A former player"))
        assert "ada" not in text.split()
    assert "A former player" in read(None, talk.get_absolute_url()).text
    assert post(cast.kor, thread, "fire beam 4 at Enterprise").action.kind == Action.Kind.ORDERS
