"""Who reads and writes in a board, and moving threads between them."""

from random import Random

import pytest

from battles.engine.errors import Refusal
from battles.forum import boards, editing, members
from battles.models import Board, Campaign, Circle, Membership, Thread
from battles.models.threads import id_marks
from battles.referee import handover
from battles.visibility.access import may_open, role_in, threads_for
from battles.visibility.boards import board_tree
from tests.support.cast import battle, post, signed_in, viewer
from tests.support.pages import Page, fill, read


def opens(user, thread):
    return signed_in(user).get(thread.get_absolute_url()).status_code == 200


def settings(user, thread, **changes):
    return fill(signed_in(user), f"{thread.get_absolute_url()}settings/", **changes)


def random_board(random, cast, people, parent=None):
    chosen = id_marks(user.pk for user in random.sample(people, 2))
    faction = random.choice(list(cast.campaign.factions.all()))
    circle = random.choice(Circle.values)
    return Board.objects.create(campaign=cast.campaign, parent=parent, read_by=circle, faction=faction, people=chosen)


@pytest.mark.parametrize("seed", range(3))
def test_the_query_the_check_and_the_list_agree_and_a_narrower_board_has_no_new_reader(cast, seed):
    random, people = Random(seed), [cast.gwen, cast.ada, cast.amy, cast.kor, cast.sam]
    tops = [random_board(random, cast, people) for _ in range(8)]
    made = tops + [random_board(random, cast, people, parent) for parent in tops * 2]
    threads = [Thread.objects.create(campaign=cast.campaign, board=board) for board in made]
    for user in people:
        readers = id_marks([user.pk])
        threads.append(Thread.objects.create(campaign=cast.campaign, readers=readers, gms_read=random.random() < 0.5))
    factions = [None, *cast.campaign.factions.all()]
    narrowings = [(new, old) for new in made for old in made if not boards.is_wider(new, old)]
    for _ in range(6):
        for member in Membership.objects.all():
            member.faction, member.is_gm = random.choice(factions), random.random() < 0.4
            member.active = random.random() < 0.8
            member.save()
        for user_id in [None, *(user.pk for user in people)]:
            role = role_in(user_id, cast.campaign.pk)[1]
            assert set(threads_for(user_id)) == {thread for thread in threads if role.opens(thread)}
            assert set(Thread.objects.filter(may_open(user_id, "pk"))) == set(threads_for(user_id))
            listed = {one.board.pk for top in board_tree(role, cast.campaign.pk) for one in [top, *top.children]}
            assert listed == {board.pk for board in Board.objects.all() if role.reads(board)}
            assert not [pair for pair in narrowings if role.reads(pair[0]) and not role.reads(pair[1])]


def test_a_board_can_be_read_by_more_than_write_in_it(cast):
    scene = cast.scene()
    with pytest.raises(Refusal, match="Only the campaign’s members"):
        post(cast.sam, scene, text="Hello.")
    Board.objects.update(write_by=Circle.GMS)
    assert "Only GMs write here" in Page(fill(signed_in(cast.ada), cast.new_thread(), title="A", text="B")).text
    assert (opens(None, scene), post(cast.gwen, scene, text="News.").number) == (True, 2)


def test_a_move_shows_old_posts_to_new_readers_only_when_a_gm_says_so(cast):
    plans, story = cast.scene(board="Earth’s war room"), cast.board("The story")
    assert "Select a valid choice" in settings(cast.ada, plans, board=story.pk, may_reveal="on").text
    assert "would be shown all its old posts" in settings(cast.gwen, plans, board=story.pk, title="Open").text
    assert (opens(cast.kor, plans), Thread.objects.get().title) == (False, "Parley")
    settings(cast.gwen, plans, board=story.pk, may_reveal="on")
    assert opens(cast.kor, plans)
    settings(cast.ada, plans, board=cast.board("Earth’s war room").pk)
    assert not opens(cast.kor, plans)


def test_nor_does_changing_a_board_or_adding_to_a_private_scene(cast):
    plans, gwen = cast.scene(board="Earth’s war room"), signed_in(cast.gwen)
    aside = cast.scene(board=None, readers=id_marks([cast.ada.pk, cast.amy.pk]))
    edit, people = f"{plans.board.get_absolute_url()}edit/", [cast.amy.pk, cast.kor.pk]
    for may_reveal, is_shown in ((None, False), ("on", True)):
        fill(gwen, edit, read_by="members", may_reveal=may_reveal)
        settings(cast.ada, aside, people=people, may_reveal=may_reveal)
        assert (opens(cast.kor, plans), opens(cast.kor, aside), opens(cast.gwen, aside)) == (is_shown, is_shown, False)


def test_a_battle_is_not_moved_out_of_a_players_reach(cast):
    duel = cast.duel()
    assert "could no longer open it" in settings(cast.gwen, duel, board=cast.board("Earth’s war room").pk).text
    assert opens(cast.kor, duel)


def test_a_player_does_not_leave_a_campaign_while_they_hold_a_seat_on_its_members_board(cast):
    duel, kor = cast.duel(), cast.campaign.memberships.filter(user=cast.kor)
    cast.campaign.boards.update(read_by="members")
    with pytest.raises(Refusal, match="kor holds a seat"):
        members.remove(kor.get())
    assert opens(cast.kor, duel)
    cast.campaign.boards.update(read_by="all")
    members.remove(kor.get())
    assert not kor.get().active


def test_a_removed_thread_is_gone_from_every_list_until_a_gm_brings_it_back(cast):
    scene, home = cast.scene(text="Dilithium."), cast.campaign.get_absolute_url()
    post(cast.kor, scene, text="Indeed.")
    assert "only a GM can remove it" in settings(cast.ada, scene, remove="").text
    lists = [home, scene.board.get_absolute_url(), "/search/?q=dilithium", f"{home}feed/"]
    assert all("Parley" in read(None, url).html for url in lists[:3])
    settings(cast.gwen, scene, remove="")
    assert not any("Parley" in signed_in(None).get(url).text for url in lists)
    assert not opens(cast.ada, scene)
    fill(signed_in(cast.gwen), f"{home}boards/", bring_back=scene.pk)
    assert "Indeed." in read(None, scene.get_absolute_url()).text


def test_a_gm_nests_and_orders_boards_and_each_faction_gets_a_war_room(cast):
    gwen, home, story = signed_in(cast.gwen), cast.campaign.get_absolute_url(), cast.board("The story")
    fill(gwen, f"{home}boards/new/", name="Logs", parent=story.pk)
    fill(gwen, f"{home}factions/new/", name="Borg")
    fill(gwen, f"{home}boards/", down=story.pk)
    text = read(cast.gwen, home).text
    assert text.index("Battles") < text.index("The story") < text.index("Logs") < text.index("Borg’s war room")
    assert "parent" not in read(cast.gwen, f"{story.get_absolute_url()}edit/").form()
    assert "elsewhere first" in fill(gwen, f"{story.get_absolute_url()}edit/", remove="").text


def test_a_list_names_the_last_poster_as_every_reader_has_them(cast):
    scene = cast.scene(speaker=cast.character(cast.ada, "Reyes"))
    post(cast.kor, scene, text="Psst.", character="A spy", to="gm")
    for url in (cast.campaign.get_absolute_url(), scene.board.get_absolute_url()):
        text = read(cast.amy, url).text
        assert ("Reyes" in text, "spy" in text, "1 new" in text) == (True, False, True)


def test_an_old_about_that_is_no_good_as_markup_is_still_shown(cast):
    Campaign.objects.update(about="Use [private=GM] <here>")
    assert "Use [private=GM] <here>" in read(None, cast.campaign.get_absolute_url()).text


def test_a_player_keeps_their_faction_while_they_hold_a_seat_in_its_war_room(cast):
    duel = cast.duel()
    Thread.objects.update(board=cast.board("Earth’s war room"))
    with pytest.raises(Refusal, match="ada holds a seat"):
        members.assign(cast.campaign.memberships.get(user=cast.ada), None, is_gm=False)
    assert opens(cast.ada, duel)


def test_an_edit_of_a_private_scenes_first_post_leaves_its_invitation(cast):
    aside = cast.scene(board=None, readers=id_marks([cast.ada.pk, cast.amy.pk]))
    editing.edit(viewer(cast.ada, aside), aside.posts.get(), "The doors slide open.")
    assert "has opened a private scene with you" in read(cast.amy, "/notices/").text


def test_a_seat_is_not_given_to_someone_who_cannot_open_its_battle(cast):
    duel = cast.duel()
    Thread.objects.update(board=None, readers=id_marks([cast.ada.pk, cast.kor.pk]))
    unit = battle(duel).setup["ship"][0]["id"]
    with pytest.raises(Refusal, match="cannot open this battle"):
        handover.hand_over(viewer(cast.ada, duel), unit, cast.amy.pk)
    assert viewer(cast.ada, duel).seats
