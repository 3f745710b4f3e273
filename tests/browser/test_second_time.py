"""Every form, the second time: reopened after its data has changed, sent twice, in two tabs and by two accounts.

A new route that takes a POST fails here until EDITS, ACTS or CHANGES_NOTHING knows it.
"""

from dataclasses import dataclass, field

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Membership, Post
from ships.shipyard.models import ShipDesign
from spacewars.accounts.models import User
from tests.browser.conftest import PHONE
from tests.support import crowd
from tests.support.browser.steps import press, send, type_orders
from tests.support.cast import PASSWORD, facts, post, signed_in
from tests.support.pages import all_rows, fill
from tests.support.routes import ROUTES
from tests.support.routes.route import AUDIENCES, VISITORS, WRONG_METHOD
from tests.support.world import World, undone


@dataclass(frozen=True)
class Edit:
    """`mine` is a field and three values for it. `theirs` is what someone else changes meanwhile."""

    mine: tuple
    theirs: tuple | None = None
    who: str = "gwen"
    query: str = ""
    also: dict = field(default_factory=dict)  # needed each time, and not kept
    button: str = ".primary"
    pressed: dict = field(default_factory=dict)  # what that button sends


def words(name):
    return name, "Mine", "Newer", "Mine again"


def numbers(name):
    return name, "6", "7", "8"


WHY = {"reason": "Because"}
EDITS = {
    "preferences": Edit(words("about"), ("time_zone", "Asia/Tokyo"), "ada"),
    "notices-preferences": Edit(
        ("turn_webhook", False), ("result_site", False), "ada", button="[value=choose]", pressed={"do": "choose"}
    ),
    "campaign-settings": Edit(words("about"), ("vets_designs", True)),
    "faction-edit": Edit(words("name"), ("colour", "teal")),
    "member-edit": Edit(("faction", ""), ("is_gm", True)),
    "thread-settings": Edit(words("title"), ("pinned", True)),
    "board-edit": Edit(words("about"), ("in_character", True)),
    "episode-edit": Edit(words("about"), ("title", "Renamed")),
    "position-edit": Edit(words("about"), ("ship", "Vigil")),
    "lore-edit": Edit(words("text"), ("pinned", True)),
    "post-edit": Edit(words("text"), who="ada"),
    "standing-orders": Edit(("orders", "hold", "retreat", "raise shields"), ("tell_at_power", "9"), "ada"),
    "battle-correct": Edit(
        numbers("fact:Enterprise.hull"), ("fact:Enterprise.crew", "900"), "gwen", "?unit=Enterprise", WHY
    ),
    "battle-pace": Edit(("deadline_hours", "12", "24", "72"), ("grace_minutes", "15"), also=WHY),
    "design-edit": Edit(("text", "BRE", "BREH", "BREHH"), ("shared", False), "ada"),
    "character-edit": Edit(words("biography"), ("rank", "Adm."), "ada"),
    "ship-class-edit": Edit(numbers("hull"), ("shields", "77"), query="?name=NX"),
    "initiative-class-edit": Edit(numbers("hull"), ("gunnery", "77"), query="?name=Corvette"),
    "ground-unit-edit": Edit(numbers("hp"), ("range", "7"), query="?name=Standard+Infantry"),
    "kind-edit": Edit(numbers("damage"), ("power", "9"), query="?table=torpedo&key=photon"),
    "map-edit": Edit(words("about"), ("name", "Renamed"), button="[type=submit]"),
    "place-edit": Edit(words("about"), ("square", "B2")),
    "unit-amend": Edit(words("name"), ("heads", "60"), also=WHY),
    "war-figures": Edit(numbers("square_minutes"), ("repair_hours", "9")),
}
# They make something or do something, and show no stored value to be saved back.
ACTS = """
    account_change_password account_confirm_email account_confirm_login_code account_confirm_reauthentication_code
    account_email account_login account_logout account_reauthenticate account_request_reauthentication_code
    account_reset_password account_reset_password_from_key account_set_password account_signup account-delete
    api-tokens battle-archive battle-cover battle-end battle-extend battle-import battle-new battle-pause
    battle-reinforce battle-replace battle-resume battle-rewind campaign-designs campaign-invite campaign-join
    campaign-leave campaign-new commission complaint design-art design-judge design-new design-trial
    engage enlist errand faction-emblem faction-new first-run gm-view ground-tables-import hand-over
    initiative-classes-import invitations map-new map-review member-discipline muster muster-trial notices-read
    notices-test notices-unsubscribe picture-upload pictures place-delete place-new portrait post-answer
    post-flag post-hide practice sandbox scenario-delete scenario-save scenario-trial ship-class-art
    campaign-design-art initiative-class-art
    ship-classes-import thread-post trial unit-call-off unit-deed war-muster war-result
    application-answer board-new boards campaign-apply campaign-banner character-new character-pass-on
    character-portrait episode-new lore-new position-new private-scene-new thread-new
    away board-follow campaign-announcements campaign-follow discord_callback discord_login drafts drafts-sync
    following-read notices-device nudge shared-draft shared-draft-new socialaccount_connections
    socialaccount_login_cancelled socialaccount_signup thread-follow
    import old-authors pack posts-import
""".split()  # noqa: SIM905
CHANGES_NOTHING = ["account-data", "design-survey", "map-survey", "orders-check", "thread-preview", "thread-suggest"]


def test_every_form_is_known():
    posted = {name for name, route in ROUTES.items() if route.post != WRONG_METHOD and not name.startswith("api:")}
    assert sorted(posted - {"api-missing"}) == sorted([*EDITS, *ACTS, *CHANGES_NOTHING])


def control(page, name):
    return page.locator(f"main [name='{name}']:not([type=hidden])")


def put(page, name, value):
    box = control(page, name)
    if name == "orders":
        type_orders(page, value)
    elif isinstance(value, bool):
        box.set_checked(value)
    elif box.evaluate("(box) => box.tagName") == "SELECT":
        box.select_option(value)
    else:
        box.fill(value)


def holds(page, name, value):
    return value == (control(page, name).is_checked() if isinstance(value, bool) else control(page, name).input_value())


def save(page, edit):
    for name, value in edit.also.items():
        put(page, name, value)
    with page.expect_navigation():
        control(page, edit.mine[0]).locator("xpath=ancestor::form").locator(f"button{edit.button}").first.click()


def save_twice(page, edit):
    """The same bytes are sent again. They must change nothing, and get the same answer."""
    with page.expect_response(lambda response: response.request.is_navigation_request()) as answered:
        save(page, edit)
    first, sent, rows = answered.value, answered.value.request, stored()
    with crowd.client(headers=sent.all_headers()) as http:
        second = http.post(sent.url, content=sent.post_data_buffer)
    assert (second.status_code, second.headers.get("location")) == (302, first.headers["location"]), sent.url
    assert second.headers.get_list("set-cookie") == first.header_values("set-cookie"), sent.url
    assert stored() == rows, sent.url


def save_elsewhere(user, url, edit, name, value):
    """With no browser, since each page costs one a fifth of a second."""
    ticked = {True: "on", False: None}.get(value, value)
    assert fill(signed_in(user), url, **edit.also, **edit.pressed, **{name: ticked}).status_code == 302, url


def stored():
    """Another tab may be reading the thread meanwhile."""
    return all_rows() | {"ReadMark": None, "KeptDraft": None}


def lose_the_first_answer(page):
    """Each form reaches the site twice. The second time must change nothing, and end where the first did."""
    faults = []

    def twice(route):
        if route.request.method != "POST" or not route.request.is_navigation_request():
            return route.continue_()
        headers = route.request.all_headers()  # the cookies of before the first answer
        first, rows = route.fetch(max_redirects=0, headers=headers), stored()
        page.context.clear_cookies(name="accepted_form")
        second = route.fetch(max_redirects=0, headers=headers)
        if (first.status, first.headers.get("location"), rows) != (
            second.status,
            second.headers.get("location"),
            stored(),
        ):
            faults.append(route.request.url)
        return route.fulfill(response=second)

    page.route(lambda url: "/static/" not in url, twice)
    return faults


PARTS = 2  # so that the workers can share them


@pytest.mark.parametrize("part", range(PARTS))
def test_an_edit_changes_only_what_its_user_changed(cast, visit, part):
    world = World(cast)
    colleague = User.objects.create_user("gus")
    Membership.objects.create(campaign=cast.campaign, user=colleague, is_gm=True)
    mine = {who: visit(getattr(cast, who), "/rules/campaigns/") for who in ("gwen", "ada")}
    theirs = {"gwen": colleague, "ada": cast.ada}
    for name, edit in list(EDITS.items())[part::PARTS]:
        url = reverse(name, args=world.targets[ROUTES[name].of][0][0]) + edit.query
        page, other = mine[edit.who], theirs[edit.who]
        page.goto(url)
        if edit.theirs:
            check_reopening(page, other, url, edit)
        if len(edit.mine) > 2:
            check_clash(page, other, url, edit)


def check_reopening(page, other, url, edit):
    """A change is begun and left. Someone else changes another field, before it is reopened and again after."""
    name, value = edit.mine[:2]
    put(page, name, value)
    has_draft = page.locator("form[data-draft]").count()
    save_elsewhere(other, url, edit, *edit.theirs)
    if has_draft:
        page.goto("about:blank")  # so that the draft is surely one whose tab has gone
        page.goto(url)
        assert (holds(page, *edit.theirs), holds(page, name, value)) == (True, False), url
        expect(page.locator(".draft-note")).to_contain_text("has been changed since")
        press(page, "Restore")
        expect(page.locator(".draft-note")).to_contain_text("is restored")
    save_twice(page, edit)
    page.goto(url)
    assert (holds(page, *edit.theirs), holds(page, name, value)) == (True, True), url
    assert page.locator(".draft-note").count() == 0, url


def check_clash(page, other, url, edit):
    """Two people change one field, and the second is shown both."""
    name, _, newer, mine = edit.mine
    put(page, name, mine)
    save_elsewhere(other, url, edit, name, newer)
    save(page, edit)
    assert holds(page, name, mine), url
    shown = page.locator(".other-version pre").inner_text()
    assert shown == ("1 day" if name == "deadline_hours" else newer), url
    (save if edit.theirs else save_twice)(page, edit)
    page.goto(url)
    assert holds(page, name, mine), url


def test_each_form_that_acts_does_so_once(cast):
    world, acted = World(cast), []
    for name in [*ACTS, *EDITS]:
        route = ROUTES[name]
        args, kind, _ = world.targets[route.of][0]
        able = [item for item in ("gm", "owner") if item in AUDIENCES[kind]]
        visitor = next((item for item in able if route.post[VISITORS.index(item)] == "r"), None)
        if visitor is None:
            continue  # it needs a password, a file or a choice that only its page can give
        url, client = reverse(name, args=args) + route.query, world.clients[visitor]
        data = route.data | {"csrfmiddlewaretoken": name, "token": name}
        with undone():
            before, first, rows = all_rows(), client.post(url, data), all_rows()
            assert first.status_code == 302, name
            assert (client.post(url, data).get("Location"), all_rows()) == (first.get("Location"), rows), name
        acted += [name] if rows != before else []
        client.force_login(cast.gwen if visitor == "gm" else cast.ada)
    assert len(acted) > 40


def test_sign_up_save_and_join_each_end_well_when_the_first_answer_is_lost(cast, visit):
    muster = cast.muster()
    page = visit(None, "/")
    resent = lose_the_first_answer(page)
    page.get_by_role("link", name="Tile combat").click()
    put(page, "username", "newcomer")
    put(page, "password1", PASSWORD)
    press(page, "Sign up")
    press(page, "Start the battle")
    expect(page.locator("#composer")).to_be_visible()

    page.goto("/shipyard/new/")
    put(page, "name", "Wasp")
    put(page, "text", "BRE")
    press(page, "Save")
    expect(page.get_by_text("Wasp is saved.")).to_be_visible()
    page.go_back()
    expect(control(page, "text")).to_have_value("")
    assert ShipDesign.objects.get().text == "BRE"

    page.goto(muster.get_absolute_url())
    put(page, "name", "Columbia")
    press(page, "Join the battle")
    expect(page.get_by_text("Columbia musters")).to_be_visible()
    assert (resent, muster.battle.seats.count()) == ([], 1)


def test_a_restored_draft_says_so_and_can_be_discarded(cast, visit):
    thread = cast.duel()
    page = visit(cast.gwen, f"/threads/{thread.pk}/correct/?unit=Enterprise")
    put(page, "fact:Enterprise.hull", "1")
    page.reload()
    expect(page.locator(".draft-note")).to_contain_text("is restored. It changes “Hull”.")
    press(page, "Discard")
    put(page, "fact:Enterprise.crew", "900")
    save(page, EDITS["battle-correct"])
    assert [facts(thread)[f"Enterprise.{name}"] for name in ("hull", "crew")] == [100, 900]


def test_a_correction_that_was_left_is_only_offered(cast, visit):
    url = f"/threads/{cast.duel().pk}/correct/?unit=Enterprise"
    page = visit(cast.gwen, url)
    put(page, "fact:Enterprise.hull", "1")
    page.goto("/rules/campaigns/")
    page.goto(url)
    expect(page.locator(".draft-note")).to_contain_text("Hull: “1”")
    assert holds(page, "fact:Enterprise.hull", "100")


def test_a_clash_is_in_view_and_is_met_again_after_leaving_it(cast, visit):
    url, edit = f"/campaigns/{cast.campaign.pk}/ship-classes/edit/?name=NX", Edit(numbers("crew"))
    page, other = visit(cast.gwen, url, **PHONE), visit(cast.gwen, url)
    for tab, crew in ((other, "90"), (page, "95")):
        put(tab, "crew", crew)
        save(tab, edit)
    expect(page.locator(".other-version")).to_be_in_viewport()
    page.goto("/rules/campaigns/")
    page.goto(url)
    assert holds(page, "crew", "90")
    press(page, "Restore")
    save(page, edit)
    press(page, "Use this in place of mine")
    assert holds(page, "crew", "90")


def test_extending_works_after_a_late_try(cast, visit):
    thread = cast.duel(pacing="rounds", deadline_hours=24)
    page = visit(cast.gwen, f"/threads/{thread.pk}/extend/")
    put(page, "reason", "A holiday.")
    for player in (cast.ada, cast.kor):
        post(player, thread, "hold")
    press(page, "Extend the deadline")
    expect(page.get_by_text("Too late")).to_be_visible()
    page.goto(f"/threads/{thread.pk}/extend/")
    press(page, "Extend the deadline")
    expect(page.get_by_text("The GM extends the deadline").first).to_be_visible()


def test_tabs_never_destroy_each_others_drafts(cast, visit):
    thread = cast.discussion()
    whisper = post(cast.kor, thread, text="Psst.", to=str(cast.ada.pk))
    first = visit(cast.ada, thread)
    first.fill("#text", "My long reply.")
    second = first.context.new_page()
    second.goto(f"{thread.get_absolute_url()}?quote={whisper.key}")
    second.locator("#text").press_sequentially("Agreed.")
    third = first.context.new_page()
    third.goto(thread.get_absolute_url())
    expect(third.locator(".draft-note")).to_have_count(2)
    third.fill("#text", "A quick word.")
    send(third)
    first.reload()
    expect(first.locator("#text")).to_have_value("My long reply.")

    second.goto("/rules/campaigns/")
    fourth = first.context.new_page()
    fourth.goto(thread.get_absolute_url())
    assert "Psst." in fourth.input_value("#text")
    assert fourth.input_value("#to") == str(cast.kor.pk)


def test_a_draft_from_the_first_release_is_still_there(cast, visit):
    thread = cast.discussion()
    page = visit(cast.ada, "/rules/campaigns/")
    kept = '[["token", "old"], ["text", "From before."], ["character", ""], ["to", "gm"]]'
    page.evaluate(
        "([key, kept]) => localStorage.setItem(key, kept)", [f"draft:{cast.ada.pk}:/threads/{thread.pk}/", kept]
    )
    page.goto(thread.get_absolute_url())
    assert (page.input_value("#text"), page.input_value("#to")) == ("From before.", "gm")


@pytest.mark.parametrize("javascript", [True, False], ids=["script", "no script"])
def test_a_whisper_outlives_its_login_and_reaches_no_other_account(cast, visit, javascript):
    thread = cast.discussion()
    page = visit(cast.ada, thread, java_script_enabled=javascript)
    page.fill("#text", "I mean to run.")
    page.select_option("#to", "gm")
    page.context.clear_cookies()
    sessions = Session.objects.count()
    press(page, "Post")
    expect(page.get_by_role("heading", name="Sign in to send it")).to_be_visible()
    assert Session.objects.count() == sessions

    other = page.context.new_page()
    other.goto(f"/accounts/login/?next={thread.get_absolute_url()}")
    put(other, "login", "kor")
    put(other, "password", PASSWORD)
    press(other, "Sign in")
    expect(other.locator("#text")).to_have_value("")
    assert "I mean to run." not in other.content()

    for password in (PASSWORD, "mistyped", PASSWORD):  # the first meets the token that Kor's sign-in made
        page.get_by_label("Password for ada").fill(password)
        press(page, "Sign in and send it")
    expect(page.locator("article .prose", has_text="I mean to run.")).to_be_visible()
    expect(page.locator("#text")).to_have_value("")
    assert list(Post.objects.filter(to="gm").values_list("author__username", flat=True)) == ["ada"]


def cut_the_answer(page):
    """The site takes the next post, and the page hears no more from it."""

    def cut(route):
        route.fetch()
        route.abort()

    page.route("**/post/", cut, times=1)
    page.route("**/find-post/*", lambda route: route.abort())
    press(page, "Post")
    expect(page.get_by_text("may or may not have arrived")).to_be_visible()


@pytest.mark.parametrize("then", ["wait", "reload", "mend a typo"])
def test_a_post_whose_answer_is_lost_is_found_and_fires_once(cast, visit, then):
    thread = cast.duel({"power": 8}, pacing="rounds")
    page = visit(cast.ada, thread)
    page.fill("#text", "Fier!")
    type_orders(page, "fire photon at Raptor")
    cut_the_answer(page)
    if then == "mend a typo":
        page.fill("#text", "Fire!")
        press(page, "Post")
        expect(page.get_by_role("link", name="Edit its story")).to_be_visible()
    else:
        page.unroute("**/find-post/*")
        if then == "reload":
            page.reload()
        expect(page.get_by_text("Your post arrived")).to_be_visible()
    expect(page.locator("#text")).to_have_value("Fire!" if then == "mend a typo" else "")
    expect(page.locator("#orders")).to_have_value("")

    post(cast.kor, thread, "hold")
    page.fill("#text", "Fier!")
    type_orders(page, "fire photon at Raptor")
    send(page)
    assert thread.posts.filter(author=cast.ada, action__kind="orders").count() == 2
