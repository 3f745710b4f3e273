"""The commands of docker-compose.yml as plain processes, on PostgreSQL and Redis: two of each, and twenty players."""

from contextlib import ExitStack

import redis

from tests.support import services
from tests.support.crowd import Crowd, get
from tests.support.deployment import Deployment
from tests.support.pages import Page
from tests.support.running import Site, family, kill
from tests.support.services import eventually, free_port


def health(site):
    return {name: part["ok"] for name, part in get(f"{site.url}/healthz").json().items() if name != "ok"}


def test_the_composed_site_loses_nothing(tmp_path, dead_mail_server):
    programs = services.needed(services.find_postgres(), "PostgreSQL")
    program = services.needed(services.find_redis(), "Redis")
    with ExitStack() as running:
        database = running.enter_context(services.running(services.Postgres, programs))
        broker = running.enter_context(services.running(services.Redis, program))
        site = Site(tmp_path, DATABASE_URL=database.url, REDIS_URL=broker.url, **dead_mail_server)
        deployment, ports = Deployment(site, running), [site.port, free_port()]

        # Two web servers start at once, on an empty database.
        webs = [deployment.start_web(port) for port in ports]
        eventually(lambda: site.output.count("Space Wars is at") == 2 or any(web.poll() for web in webs))
        assert all(deployment.is_healthy(web, port) for web, port in zip(webs, ports, strict=True))
        assert health(site) == {"disk": True, "battles": True, "database": True, "broker": True, "clock": False}
        jobs = [deployment.start(name) for name in ("worker", "beat", "slow-worker", "trials-worker")]
        backstage = running.enter_context(site.backstage("tests.support.backstage.faults"))
        crowd = Crowd(backstage, *(f"http://127.0.0.1:{port}" for port in ports))

        # A worker is killed in the middle of a campaign result. Beat and a web server go with it.
        backstage("stall_archiving", True)
        ended = backstage("end_duels", "killed", 1)
        eventually(lambda: backstage("stalled_workers"))
        doomed = [pid for process in (webs[1], *jobs[:2]) for pid in family(process.pid)]
        with crowd.posting():
            kill(*doomed)
            crowd.runs_into("no answer")
            backstage("stall_archiving", False)
            assert backstage("endings", ended) == [[0, 0, 0, 0]]
            deployment.start_web(ports[1])
            jobs[:2] = [deployment.start(name) for name in ("worker", "worker", "beat", "beat")]
        crowd.finds_nothing_amiss()
        eventually(lambda: all(map(deployment.is_healthy, jobs)), pause=0.5)
        eventually(lambda: backstage("archived", ended))

        # Redis is flushed, then stopped. Posting goes on.
        with crowd.posting() as failures:
            with redis.Redis.from_url(broker.url) as connection:
                connection.flushall()
            broker.stop()
        assert failures == []
        assert health(site) == {"disk": True, "battles": True, "database": True, "broker": False, "clock": True}
        assert deployment.is_healthy(webs[0], site.port)
        ended += backstage("end_duels", "waiting", 2)
        broker.start()
        crowd.finds_nothing_amiss()

        # PostgreSQL crashes, and is started again. Nothing else is.
        with crowd.posting() as failures:
            database.stop()
            crowd.runs_into(503)
            player, form = crowd.players[0], crowd.players[0].draft()
            by_script, page = player.send(form), player.send(form, script=False)
            # The battles and the clock are known only through the database.
            assert health(site) == {"disk": True, "battles": False, "database": False, "broker": True, "clock": False}
            database.start()
        assert set(failures) == {503}
        assert by_script.text == "The site’s database is not answering."
        assert (page.status_code, by_script.text in Page(page.text).text) == (503, True)
        assert player.send(Page(page.text).form(), script=False).status_code == 302
        crowd.finds_nothing_amiss()

        with redis.Redis.from_url(broker.url) as connection:
            connection.flushall()
        backstage("queue_mail")
        crowd.is_recharged_once()
        assert backstage("endings", ended) == [[1, 1, 1, 1]] * len(ended)
        eventually(lambda: backstage("mail_was_tried"))
        assert health(site) == {"disk": True, "battles": True, "database": True, "broker": True, "clock": True}
        assert [job.poll() for job in jobs] == [None] * len(jobs)
    assert not site.sqlite_file.exists()
    assert all(words in site.output for words in ("Connection to broker lost", "database is not answering"))
    assert "Traceback" not in site.output
