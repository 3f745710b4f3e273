from battles.models import Post
from tests.support.api import bot, failure
from tests.support.cast import post


def say(client, scene, key, **body):
    return client.post(f"/api/v1/scenes/{scene.pk}/posts", body, "application/json", headers={"Idempotency-Key": key})


def test_a_program_lists_reads_posts_in_and_exports_a_scene(cast, clock):
    scene, client = cast.scene(speaker=cast.character(cast.ada, "Reyes")), bot(cast.ada, opens_scenes=True)
    url = f"/api/v1/scenes/{scene.pk}"
    assert client.get("/api/v1/scenes").json()["scenes"] == [client.get(url).json()]
    assert client.get(url).json()["cast"] == ["Reyes"]
    cursor = client.get(f"{url}/posts").json()["cursor"]
    clock.wait(minutes=1)
    first, again = (say(client, scene, "k", text="She steps in.", character="Reyes") for _ in range(2))
    assert (first.status_code, again.status_code, first.json()["story"]["character"]) == (201, 200, "Reyes")
    assert Post.objects.latest("pk").speaker.name == "Reyes"
    assert client.get(f"{url}/posts?since={cursor}").json()["posts"] == [first.json()]
    assert "She steps in." in client.get(f"{url}/export?format=markdown").getvalue().decode()


def test_scenes_keep_their_secrets_and_their_limits(cast):
    scene, plans = cast.scene(), cast.discussion(faction=cast.campaign.factions.first())
    post(cast.ada, scene, text="Psst", to="gm")
    post(cast.ada, scene, text="Aloud. [private=amy]Psst[/private]")
    kor = bot(cast.kor, opens_scenes=True)
    assert "Psst" not in kor.get(f"/api/v1/scenes/{scene.pk}/posts").text
    for hidden in (plans, cast.duel()):
        assert kor.get(f"/api/v1/scenes/{hidden.pk}").status_code == say(kor, hidden, "k", text="x").status_code == 404
    assert failure(say(kor, scene, "k", orders="hold"))[0] == 400
    assert failure(say(bot(cast.kor, may_post=False, opens_scenes=True), scene, "k", text="x"))[0] == 403
    assert failure(bot(cast.kor).get(f"/api/v1/scenes/{scene.pk}/posts"))[0] == 403
