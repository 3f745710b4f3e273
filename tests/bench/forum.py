"""A large community's forum: 100 boards, 10,000 threads and 500 characters."""

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.forum import lore, members, thread_log
from battles.forum.draft import ValidatedPost
from battles.games import GAMES
from battles.models import Board, Campaign, Character, Follow, Post, ReadMark, Thread
from battles.prose.markup import render
from battles.threads import fragments
from battles.visibility.access import role_in
from spacewars.accounts.models import User
from tests.bench.seed import STORY, begun, player


def migrate():
    call_command("migrate", verbosity=0)


@transaction.atomic
def site(boards=100, threads=10_000, characters=500):
    gm, players = player(f"gm{boards}"), [player(f"player{boards}-{number}") for number in range(15)]
    campaign = members.found(Campaign(name="Sim", about=STORY), gm.pk, ["Earth", "Klingon"])
    factions = list(campaign.factions.all())
    for number, user in enumerate(players):
        members.choose_faction(campaign, user.pk, factions[number % 2])
    tops = Board.objects.bulk_create(Board(campaign=campaign, name=f"Sector {n}") for n in range(boards // 5 - 1))
    inner = (Board(campaign=campaign, name=f"Deck {n}", parent=top) for top in tops for n in range(4))
    all_boards = tops + Board.objects.bulk_create(inner)
    cast = Character.objects.bulk_create(
        Character(
            campaign=campaign,
            name=f"Officer {n}",
            player=players[n % 15],
            faction=factions[n % 2],
            ship=f"Ship {n // 20}",
        )
        for n in range(characters)
    )
    # A third of the threads are in the first board.
    homes = [all_boards[n % len(all_boards) if n % 3 else 0] for n in range(threads)]
    made = Thread.objects.bulk_create(
        Thread(campaign=campaign, board=board, title="A scene", setting="Altair", length=3, listed=3) for board in homes
    )
    fields = {"listed": True, "text": "Words.", "created_at": timezone.now(), "changed_at": timezone.now()}
    Post.objects.bulk_create(
        Post(thread=thread, place=n, number=n, author=speaker.player, speaker=speaker, character=speaker.name, **fields)
        for thread in made
        for n in (1, 2, 3)
        for speaker in [cast[(thread.pk + n) % characters]]
    )
    episode = campaign.episodes.create(title="One")
    scene = Thread.objects.create(campaign=campaign, board=tops[0], title="Parley", episode=episode)
    for number in range(100):
        speaker = cast[number % 8]
        said = ValidatedPost(author_id=speaker.player_id, prose=render(STORY), speaker=speaker, character=speaker.name)
        thread_log.append_post(scene, said, ())
    scene.cast.set(cast[:8])
    scene.save()
    role = role_in(gm.pk, campaign.pk)[1]
    pages = [lore.save(role, Thread(campaign=campaign, title=f"World {n}"), STORY * 5, None) for n in range(20)]
    followed, unfollowed = _keep_up(campaign, players, made, cast)
    home = campaign.get_absolute_url()
    addresses = {
        "a player’s list, following 500": "/",
        "home": home,
        "board": tops[0].get_absolute_url(),
        "scene": f"{scene.get_absolute_url()}?page=2",
        "cast": f"{home}cast/",
        "character": cast[0].get_absolute_url(),
        "episode": episode.get_absolute_url(),
        "lore": f"{home}lore/",
        "page of lore": f"{home}lore/{pages[0].pk}/",
    }
    return {"session": players[0].session, "pages": addresses, "followed": followed, "unfollowed": unfollowed}


def _keep_up(campaign, players, threads, cast):
    """The first player follows 500 threads, of which 50 have news. Two battles and two scenes wait for them."""
    user, followed = players[0], threads[:500]
    Follow.objects.bulk_create(Follow(user=user, thread=thread) for thread in followed)
    ReadMark.objects.bulk_create(
        ReadMark(user=user, thread=thread, place=3) for thread in followed[len(followed) // 10 :]
    )
    Thread.objects.filter(pk__in=[thread.pk for thread in threads[:2]]).update(waiting_on=cast[0])
    game = GAMES["power"]
    for _ in range(2):
        begun(campaign, game, game.scenarios[game.practice].setup, players[:2])
    crowd = User.objects.bulk_create(User(username=f"{user}-{n}", folded_name=f"{user}-{n}") for n in range(500))
    Follow.objects.bulk_create(Follow(user=follower, thread=threads[-1], level="watch") for follower in crowd)
    Thread.objects.update(told=F("listed"))
    return threads[-1].pk, threads[-2].pk


def queries(seeded):
    client, counts = Client(headers={"host": "127.0.0.1"}), {}
    client.cookies["sessionid"] = seeded["session"]
    for name, address in seeded["pages"].items():
        client.get(address)
        fragments.kept.clear()
        with CaptureQueriesContext(connection) as run:
            assert client.get(address).status_code == 200
        counts[name] = len(run)
    return counts
