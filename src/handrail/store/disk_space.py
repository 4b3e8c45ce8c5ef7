"""Keeps a SQLite site working on a full disk.

SQLite needs space even to delete rows, so two kinds are set aside. The history's write-ahead log is grown in
advance; SQLite reuses it, and no other program can take it. A reserve file is deleted once the disk is full.
Readings are not stored below `MIN_FREE_BYTES`, which leaves the rest to the ledger, the alarms and pruning.
"""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Engine

RESERVE_BYTES = 32 * 10**6
MIN_FREE_BYTES = 40 * 10**6
_FULL_DISK_BYTES = 10**6
_LOG_BYTES = 12 * 10**6
_RESERVE_NAME = "disk.reserve"
_PAGES_PER_TRANSACTION = 300


class DiskSpace:
    """For a database that is not a SQLite file, space is never low and the methods do nothing."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        path = engine.url.database if engine.name == "sqlite" else None
        self._directory = Path(path).parent if path and path != ":memory:" else None

    def is_low(self) -> bool:
        return self._get_free_bytes() < MIN_FREE_BYTES

    def is_full(self) -> bool:
        return self._get_free_bytes() < _FULL_DISK_BYTES

    def has_space_for_readings(self) -> bool:
        """Free pages inside the file count: a history from release 0.1 reuses them, but cannot shrink."""
        if not self.is_low():
            return True
        free_page_bytes = self._run_pragma("freelist_count") * self._run_pragma("page_size")
        return free_page_bytes > 0 and self._get_free_bytes() + free_page_bytes >= MIN_FREE_BYTES

    def create_reserve(self) -> None:
        if not self._directory or self._get_free_bytes() < 5 * RESERVE_BYTES:
            return
        path = self._directory / _RESERVE_NAME
        with contextlib.suppress(OSError):  # The next call tries again.
            self._grow_log()
            if not path.exists() or path.stat().st_size < RESERVE_BYTES:
                with path.open("wb") as file:
                    if hasattr(os, "posix_fallocate"):
                        os.posix_fallocate(file.fileno(), 0, RESERVE_BYTES)
                    else:
                        file.write(bytes(RESERVE_BYTES))

    def release_reserve(self) -> bool:
        """Returns whether there was a reserve file."""
        if self._directory:
            with contextlib.suppress(OSError):
                (self._directory / _RESERVE_NAME).unlink()
                return True
        return False

    def restart_log(self) -> None:
        """Moves the write-ahead log into the database, so that the next transaction reuses its space."""
        if self._directory:
            self._run_pragma("wal_checkpoint(RESTART)")

    def shrink_file(self) -> Iterator[int]:
        """Each step returns some free pages to the file system, and yields the count that was free."""
        if not (self._directory and self._run_pragma("auto_vacuum")):
            return
        while free_page_count := self._run_pragma("freelist_count"):
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # Python's driver steps a statement without columns only once, which frees one page.
                for _ in range(min(free_page_count, _PAGES_PER_TRANSACTION)):
                    connection.exec_driver_sql("PRAGMA incremental_vacuum(1)")
            yield free_page_count

    def _grow_log(self) -> None:
        """A transaction larger than the page cache spills into the log, which stays large on rollback."""
        with self._engine.connect() as connection:
            if Path(f"{self._engine.url.database}-wal").stat().st_size < _LOG_BYTES:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                connection.exec_driver_sql(f"CREATE TABLE padding AS SELECT zeroblob({2 * _LOG_BYTES})")
                connection.rollback()

    def _get_free_bytes(self) -> float:
        if self._directory:
            with contextlib.suppress(OSError):  # The database's own error is the one to report.
                return shutil.disk_usage(self._directory).free
        return float("inf")

    def _run_pragma(self, pragma: str) -> int:
        with self._engine.connect() as connection:
            return int(connection.exec_driver_sql(f"PRAGMA {pragma}").scalar_one())
