"""Checked posts wait in a temporary database, which sorts them without holding them in memory."""

import sqlite3
from collections.abc import Iterator

from battles.imports.posts.rows import OldPost


class Spool:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)  # with no name, a file that goes when it is closed
        columns = ", ".join(f'"{name}"' for name in OldPost._fields)
        self._db.execute(f"CREATE TABLE posts ({columns})")
        self._db.execute('CREATE INDEX in_order ON posts (thread_key, at, "order", part)')
        self._insert = f"INSERT INTO posts VALUES ({', '.join('?' * len(OldPost._fields))})"
        self.length = 0
        self.boards: dict[str, None] = {}

    def add(self, post: OldPost) -> None:
        self._db.execute(self._insert, post)
        self.length += 1
        self.boards[post.board] = None

    def threads(self) -> Iterator[tuple[str, int]]:
        """The key and length of each, oldest first."""
        return iter(self._db.execute("SELECT thread_key, count(*) FROM posts GROUP BY 1 ORDER BY min(at), 1"))

    def posts(self, thread_key: str) -> Iterator[OldPost]:
        found = self._db.execute('SELECT * FROM posts WHERE thread_key = ? ORDER BY at, "order", part', [thread_key])
        return map(OldPost._make, found)

    def close(self) -> None:
        self._db.close()
