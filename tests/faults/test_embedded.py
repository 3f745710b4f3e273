"""`spacewars serve` on SQLite: one site bears every fault in turn, while twenty players post."""

import resource
from contextlib import ExitStack, contextmanager

from tests.support.crowd import Crowd, get
from tests.support.pages import Page
from tests.support.running import PATIENCE, Site, family, kill
from tests.support.services import eventually, listens


def test_the_embedded_site_loses_nothing(tmp_path, db, dead_mail_server):
    site = Site(tmp_path, **dead_mail_server)
    site.copy_test_database()
    with ExitStack() as running:
        backstage = running.enter_context(site.backstage("tests.support.backstage.faults"))
        server = running.enter_context(site.serving())
        crowd = Crowd(backstage, site.url)

        # The process that serves pages is killed, and is replaced.
        _, _, pages = family(server.pid)
        with crowd.posting():
            kill(pages)
        assert pages not in family(server.pid)
        crowd.finds_nothing_amiss()

        # The workers and beat, which are threads of `serve`, are killed in a run of battles. The web server follows.
        ended = backstage("end_duels", "killed", 4)
        eventually(lambda: backstage("archived", ended), pause=0.005)
        with crowd.posting():
            kill(server.pid)
            eventually(lambda: not listens(site.port))
            crowd.runs_into("no answer")
            server = running.enter_context(site.serving())
        crowd.finds_nothing_amiss()

        # The disk fills, and is cleared.
        ended += backstage("end_duels", "full", 1)
        with crowd.posting() as failures, disk_full(server):
            crowd.runs_into(507)
            player, form = crowd.players[0], crowd.players[0].draft()
            by_script, page = player.send(form), player.send(form, script=False)
        assert set(failures) == {507}
        assert by_script.text == "The site cannot write to its disk, which is probably full."
        assert (page.status_code, by_script.text in Page(page.text).text) == (507, True)
        assert player.send(Page(page.text).form(), script=False).status_code == 302
        crowd.finds_nothing_amiss()

        # A backup is no fault, and nobody notices it.
        with crowd.posting() as failures:
            assert site.command("backup", "site.jsonl.gz").returncode == 0
        assert failures == []
        refused = site.command("restore", "site.jsonl.gz", "--replace")
        assert (refused.returncode, "the site is running" in refused.stderr) == (1, True)

        backstage("queue_mail")
        crowd.is_recharged_once()
        assert backstage("endings", ended) == [[1, 1, 1, 1]] * len(ended)
        eventually(lambda: backstage("mail_was_tried"))
        assert get(f"{site.url}/healthz?only=database,broker,clock,battles").status_code == 200

        # With the web server killed, `serve` says so and ends, and leaves nothing on the port.
        kill(family(server.pid)[1])
        assert server.wait(PATIENCE) == 1
        assert "the web server stopped" in site.output
        eventually(lambda: not listens(site.port))


@contextmanager
def disk_full(server):
    """No process of the site may write a byte of any file."""
    pids, (soft, hard) = family(server.pid), resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (soft, hard))
