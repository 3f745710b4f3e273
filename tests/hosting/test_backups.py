"""`spacewars backup` and `spacewars restore`, as real commands on real databases."""

import gzip
import io
import json
import re
import resource
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from spacewars.hosting.backups import file, restoring
from tests.support import services
from tests.support.running import ROOT, Site

BACKSTAGE = "tests.support.backstage.hosting"
RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
SAMPLE = RELEASES[-1].read_bytes()
CARRIES_ON = {
    "broken": [],
    "story": True,
    "found": True,
    "picture": "WEBP",
    "ships": ["Enterprise.hull", "Raptor.hull"],
    "next account": 7,  # the sixth was deleted
    "key on file": True,
    "salted": True,
}
FIRST_GAMES = {"power", "tiles", "initiative", "ground", "deck"}
PAGES_OF_STORED_DATA = {"thread", "replay", "after-action", "export", "post-history", "battle-correct", "audit-log"}
PAGES_OF_STORED_DATA |= {"design", "map", "officers", "unit", "place", "war-result", "notices", "api-tokens"}
# What the second release added, and so what each later sample must have.
STORY_PAGES = {"character", "board", "episode", "lore-page", "lore-history", "drafts", "shared-draft", "import"}
READERS = {
    ("Parley", "Trust nobody."): "gwen ada kor",  # a private line
    ("Parley", "Keep him talking."): "gwen ada amy",  # a whisper to a side
    ("In the airlock", "The doors open."): "ada kor",  # a private scene
    ("Altair", "It is dying."): "gwen",  # lore for GMs
    ("First contact", "kirk_fan"): "gwen ada amy kor sam newcomer",  # an imported post
    ("", "Reyes took her time."): "ada",  # a draft
}
MADE_AGAIN = ("cache", "django_migrations", "search_index")  # sign-in limits, the header's list, and the search index


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done


def fails(done, words):
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (1, True, False), done.stderr


def rewritten(packed, change):
    """With a checksum that matches."""
    source, out = io.BytesIO(packed), io.BytesIO()
    file.write(out, change([file.read_header(source), *file.read_body(source)]))
    return out.getvalue()


def with_an_orphan(records):
    """A permission without its content type. With only Django's own tables to make, a restore soon comes to it."""
    header = records[0]
    header.migrations = [key for key in header.migrations if key[0] in ("contenttypes", "auth")]
    permissions = file.Heading("auth_permission", ["id", "name", "content_type_id", "codename"], last_id=1)
    return [header, permissions, [1, "Can fly", 1, "fly"]]


def test_a_site_moves_to_postgresql_and_back_with_everything(tmp_path):
    programs = services.needed(services.find_postgres(), "PostgreSQL")
    with ExitStack() as running:
        small = Site(tmp_path / "small")
        url = running.enter_context(services.postgres(programs))
        large = Site(tmp_path / "large", DATABASE_URL=url)
        succeeds(small.command("restore", RELEASES[-1]))
        on_small = running.enter_context(small.backstage(BACKSTAGE))
        everything, key = on_small("contents"), (small.data / "secret-key").read_text()
        assert [name for name in on_small("tables") if name not in everything and not name.startswith(MADE_AGAIN)] == []

        path = tmp_path / "site.jsonl.gz"
        assert "the site in SQLite" in succeeds(small.command("backup", path)).stdout
        assert path.stat().st_mode & 0o077 == 0
        succeeds(large.command("restore", path))
        on_large = running.enter_context(large.backstage(BACKSTAGE))
        assert on_large("contents") == everything
        assert (large.data / "secret-key").read_text() == key
        assert on_large("carries_on") == CARRIES_ON

        # As cron would run it, with the settings of before the move.
        succeeds(large.command("backup", path, "--force"))
        fails(small.command("backup", path), "is a backup of PostgreSQL")
        del large.env["DATABASE_URL"]
        fails(large.command("backup", "other.gz"), "the site last ran on PostgreSQL")
        large.env["DATABASE_URL"] = url

        # Back again, down a pipe, over a site that has data.
        packed, moved_on = succeeds(large.command("backup", "-", text=False)).stdout, on_large("contents")
        fails(small.command("restore", path), "Add --replace")
        succeeds(small.command("restore", "-", "--replace", input=packed, text=False))
        assert on_small("contents") == moved_on != everything

        # A restore that fails at its very last step changes nothing.
        path.write_bytes(rewritten(packed, with_an_orphan))
        (small.data / "secret-key").write_text("another key")
        fails(small.command("restore", path, "--replace"), "refers to a missing one")
        assert (on_small("contents"), (small.data / "secret-key").read_text()) == (moved_on, "another key")


def test_the_site_backs_up_before_it_migrates_and_daily_and_keeps_three(tmp_path):
    site = Site(tmp_path)
    with site.backstage(BACKSTAGE) as backstage:
        backstage("as_first_released", str(RELEASES[0]))
        backstage("migrate_twice")
        (kept,) = (site.data / "backups").glob("*.gz")
        with kept.open("rb") as made:
            assert (
                restoring.examine(made).migrations == restoring.examine(io.BytesIO(RELEASES[0].read_bytes())).migrations
            )
        assert backstage("back_up_twice_a_day", 5) == "made 3 days ago"
    names = sorted(path.name[:16] for path in (site.data / "backups").glob("*.gz"))
    assert names == ["before-migration", "daily-2030-03-03", "daily-2030-03-04", "daily-2030-03-05"]


def test_the_compose_recipe_keeps_the_last_backup_when_the_next_fails(tmp_path):
    recipe = re.search(r"^\(umask.*", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)[0]
    last = tmp_path / "site.jsonl.gz"
    for outcome in ("echo good", "false"):
        subprocess.run(["sh", "-c", f"docker() {{ {outcome}; }}; {recipe}"], cwd=tmp_path)
        assert last.read_text() == "good\n"


def test_a_backup_that_fails_spoils_no_file(tmp_path, db):
    site = Site(tmp_path)
    site.copy_test_database()
    last = RELEASES[0].read_bytes()  # which names no database, and so may be overwritten
    (tmp_path / "last.gz").write_bytes(last)
    with closing(sqlite3.connect(site.sqlite_file)) as running:
        running.execute("SELECT 1 FROM accounts_user")  # which makes SQLite's own files, as a running site would
        full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))}
        site.env["PYTHONDONTWRITEBYTECODE"] = "1"
        fails(site.command("backup", "last.gz", **full), "File too large")
    assert [path.read_bytes() for path in tmp_path.glob("*last.gz*")] == [last]
    fails(site.command("backup", site.sqlite_file), "is not a backup")


@pytest.mark.parametrize("backup", RELEASES, ids=lambda path: path.name)
def test_each_releases_backup_restores_in_a_later_one_opens_and_plays_on(tmp_path, backup):
    """The later release has migrations of its own, and has squashed some. Never make a released sample again."""
    root = str(Path(__file__).parents[2])
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.hosting.later.settings", PYTHONPATH=root)
    succeeds(site.command("restore", backup))
    with site.backstage(BACKSTAGE) as backstage:
        assert backstage("column", "accounts_user", "call_sign") == ["GWEN", "ADA", "AMY", "KOR", "SAM"]
        assert backstage("column", "accounts_invitation", "remark") == []
        if backup == RELEASES[0]:
            assert_posts_names_and_officers_are_whole(backstage)
        assert backstage("carries_on") == CARRIES_ON
    with site.backstage("tests.support.backstage.tour") as tour:
        phases = ("running", "finished") if backup == RELEASES[0] else ("running",)
        assert all([game, phase] in tour("battles") for game in FIRST_GAMES for phase in phases)
        opened = tour("open_every_page")
        assert (opened["failed"], opened["unopened"]) == ([], [])
        assert set(opened["routes"]) >= PAGES_OF_STORED_DATA
        if backup != RELEASES[0]:
            assert set(opened["routes"]) >= STORY_PAGES
            assert {place: tour("readers", *place) for place in READERS} == READERS
            assert tour("write_on") == ["Reyes", "They both spoke at once.", ["amy", "kor"]]
        assert set(tour("play_on")) >= FIRST_GAMES


def stored_in(backup, table):
    """Its rows, each by its columns' names."""
    rows, columns = [], None
    for record in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(record, dict):
            columns = record["columns"] if record.get("name") == table else None
        elif columns:
            rows.append(dict(zip(columns, record, strict=True)))
    return sorted(rows, key=lambda row: row["id"])


def assert_posts_names_and_officers_are_whole(backstage):
    """Of the first release, which had no characters."""
    posts, officers = stored_in(RELEASES[0], "battles_post"), stored_in(RELEASES[0], "ships_officer")
    for name in ("key", "text", "character", "author_id", "thread_id"):
        assert backstage("column", "battles_post", name) == [post[name] for post in posts]
    columns = (backstage("column", "battles_character", name) for name in ("id", "name", "player_id"))
    cast = {pk: (name, player_id) for pk, name, player_id in zip(*columns, strict=True)}
    served = [cast[pk] for pk in backstage("column", "ships_officer", "character_id")]
    assert served == [(officer["name"], officer["player_id"]) for officer in officers]


def newer(**changes):
    header, _, body = gzip.decompress(SAMPLE).partition(b"\n")
    return json.dumps(json.loads(header) | changes).encode() + b"\n" + body


def with_a_later_migration(records):
    records[0].migrations.append(("battles", "9999_hyperspace"))
    return records


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "not a file that"),
        (lambda: b"SQLite format 3\x00\xff" * 99, "not a file that"),
        (lambda: SAMPLE[: len(SAMPLE) // 2], "cut short"),
        (lambda: SAMPLE[:-1], "cut short"),
        (lambda: SAMPLE[:5000] + bytes([SAMPLE[5000] ^ 1]) + SAMPLE[5001:], "damaged"),
        (lambda: gzip.decompress(SAMPLE).rstrip().rpartition(b"\n")[0], "cut short"),
        (lambda: gzip.decompress(SAMPLE).replace(b"Psst.", b"Hush."), "checksum"),
        (lambda: SAMPLE + SAMPLE, "checksum"),
        (lambda: newer(spacewars_backup=2, release="9.0", migrations=None), r"newer Space Wars \(9.0\)"),
        (lambda: rewritten(SAMPLE, with_a_later_migration), "newer Space Wars .*battles.9999_hyperspace"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_before_the_database_is_opened(content, words):
    with pytest.raises(file.BackupError, match=words):
        restoring.examine(io.BytesIO(content()))


def test_a_backup_that_was_unpacked_on_windows_reads_the_same():
    unpacked = b"\xef\xbb\xbf" + gzip.decompress(SAMPLE).replace(b"\n", b"\r\n")
    assert restoring.examine(io.BytesIO(unpacked)) == restoring.examine(io.BytesIO(SAMPLE))
    assert list(file.read_body(io.BytesIO(unpacked))) == list(file.read_body(io.BytesIO(SAMPLE)))
