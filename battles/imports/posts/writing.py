"""Writing old posts into a campaign, a few at a time. Nobody is told of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby, islice
from typing import IO

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from battles import budgets
from battles.engine import limits
from battles.engine.names import fold
from battles.engine.wording import counted
from battles.forum import boards, thread_log
from battles.imports.posts.rows import Oddities, OldPost, digest, read_posts
from battles.imports.posts.spool import Spool
from battles.lib.progress import Progress, Work
from battles.models import Board, Circle, Import, OldAuthor, Post, Thread
from battles.search import index
from battles.spreadsheets.sheet import SheetError

MOST_POSTS = 200_000
BATCH = 100
WIDTH = {Circle.GMS: 0, Circle.CHOSEN: 1, Circle.FACTION: 1, Circle.MEMBERS: 2, Circle.ALL: 3}
ROW_BYTES = 400  # of the daily budget, besides the file's own


def import_posts(job: Import, file: IO[bytes]) -> Work[list[str]]:
    oddities, writer = Oddities(), Writer(job)
    with closing(Spool()) as spool:
        for post, share in read_posts(file, job.options, oddities):
            spool.add(post)
            writer.require_room(spool)
            yield Progress("Checking the file", int(1000 * share), 1000)
        if not spool.length:
            raise SheetError("There are no posts under the headings.", *oddities.in_words())
        if any(length > limits.POSTS for _, length in spool.threads()):
            raise SheetError(f"A thread can have {limits.POSTS:,} posts, and one of these has more.")
        if not job.options.get("joins_open_boards"):
            writer.require_no_wider_readers(spool)
        budgets.charge(budgets.account(job.gm_id or 0), budgets.IMPORTS, ROW_BYTES * spool.length)
        posts, done = _in_order(spool), 0
        while batch := list(islice(posts, BATCH)):
            writer.write(batch)
            done += len(batch)
            yield Progress("Writing the posts", done, spool.length)
    added = job.posts.count()
    threads = job.posts.values("thread").distinct().count()
    notes = [f"{counted(added, 'post')} in {counted(threads, 'thread')}." if added else "Nothing was new."]
    if had := spool.length - added:
        notes.append(f"{counted(had, 'post was', 'posts were')} here already, and not added again.")
    return notes + oddities.in_words()


def _in_order(spool: Spool) -> Iterator[OldPost]:
    """The same words twice in one minute are two posts."""
    for thread_key, _ in spool.threads():
        for _, together in groupby(spool.posts(thread_key), key=lambda post: post.at):
            seen = Counter[str]()
            for post in together:
                seen[post.identity] += 1
                yield post._replace(identity=digest(post.identity, seen[post.identity]))


class Writer:
    def __init__(self, job: Import) -> None:
        self.job, self.campaign = job, job.campaign
        self.read_by = job.options.get("read_by", Circle.GMS)
        # Old posts join a board only if it has the readers that were asked for, or an earlier import made it.
        made = {key for keys in self.campaign.imports.values_list("made_boards", flat=True) for key in keys}
        fit = self.campaign.boards.filter(Q(parent=None, read_by=self.read_by) | Q(pk__in=made))
        self.boards = {fold(board.name): board for board in fit}
        self.room = boards.MOST_BOARDS - self.campaign.boards.count()

    def require_room(self, spool: Spool) -> None:
        if spool.length > MOST_POSTS:
            raise SheetError(f"A file can have {MOST_POSTS:,} posts. Split it by board, or by year.")
        if len(spool.boards) > self.room and len(set(map(fold, spool.boards)) - self.boards.keys()) > self.room:
            raise SheetError(f"A campaign can have {boards.MOST_BOARDS} boards, and this file would make more.")

    def require_no_wider_readers(self, spool: Spool) -> None:
        """What an earlier import made may have been opened since, or moved."""
        wider = [circle for circle, width in WIDTH.items() if width > WIDTH[self.read_by]]
        joined = (self.boards.get(fold(name)) for name in spool.boards)
        names = {board.name for board in joined if board and board.read_by in wider}
        moved = self.campaign.threads.exclude(import_key="").filter(board__read_by__in=wider)
        board_of = dict(moved.values_list("import_key", "board__name"))
        keys = (digest(self.campaign.pk, thread_key) for thread_key, _ in spool.threads())
        names.update(board_of[key] for key in keys if key in board_of)
        if names:
            raise SheetError(
                f"Its posts would join {', '.join(sorted(names)[:10])}, where more people read than you chose.",
                "Give its board another name, or tick “Add to an earlier import’s boards” on the form.",
            )

    @transaction.atomic
    def write(self, batch: Sequence[OldPost]) -> None:
        if not Import.objects.select_for_update().filter(pk=self.job.pk, status=Import.Status.RUNNING).exists():
            raise Http404
        names = {post.author for post in batch}
        authors = self.campaign.old_authors.filter(name__in=names)
        owners = dict(authors.values_list("name", "owner_id"))
        OldAuthor.objects.bulk_create(OldAuthor(campaign=self.campaign, name=name) for name in names - owners.keys())
        rows = []
        for _, posts in groupby(batch, key=lambda post: post.thread_key):
            rows += self._append(list(posts))
        for row in rows:
            row.author_id = owners.get(row.author_name)
        index.add(Post.objects.bulk_create(rows))

    def _append(self, posts: Sequence[OldPost]) -> list[Post]:
        """Of one thread. They are returned unsaved."""
        key = digest(self.campaign.pk, posts[0].thread_key)
        thread = Thread.objects.select_for_update().filter(import_key=key).first()
        if thread:
            sent = thread.posts.exclude(fingerprint="").filter(fingerprint__in=[post.identity for post in posts])
            had = set(sent.values_list("fingerprint", flat=True))
            posts = [post for post in posts if post.identity not in had]
        else:
            board = self._board(posts[0].board)
            thread = Thread(campaign=self.campaign, board=board, title=posts[0].title, import_key=key)
        if not posts:
            return []
        was_told, now = thread.told == thread.listed, thread_log.mark_changed(thread, listed=True)
        last_at = min(datetime.fromtimestamp(posts[-1].at, UTC), timezone.now())
        thread.listed_at = max(thread.listed_at, last_at) if thread.listed else last_at
        rows = []
        for post in posts:
            thread.length, thread.listed = thread.length + 1, thread.listed + 1
            rows.append(self._row(thread, post, now))
        if was_told:
            thread.told = thread.listed
        thread.save()
        return rows

    def _row(self, thread: Thread, post: OldPost, now: datetime) -> Post:
        return Post(
            thread=thread,
            imported_by_id=self.job.pk,
            author_name=post.author,
            character=post.character,
            place=thread.length,
            number=thread.listed,
            listed=True,
            text=post.text,
            html=post.html,
            hidden=bool(post.is_hidden),
            fingerprint=post.identity,
            created_at=datetime.fromtimestamp(post.at, UTC),
            changed_at=now,
        )

    def _board(self, name: str) -> Board:
        if fold(name) not in self.boards:
            board = Board(campaign=self.campaign, name=name, read_by=self.read_by, write_by=Circle.MEMBERS)
            boards.add(board)
            self.boards[fold(name)] = board
            self.job.made_boards.append(board.pk)
            self.job.save(update_fields=["made_boards"])
        return self.boards[fold(name)]
