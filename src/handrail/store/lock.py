"""Ensures one control process per site, with a file lock and, on PostgreSQL, an advisory lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from handrail.errors import HandrailError
from handrail.plant.site import Site

_LOCK_HELD_MESSAGE = "Another control is running for this site; only one may."


@contextmanager
def lock_site_directory(site: Site, error_message: str = _LOCK_HELD_MESSAGE) -> Iterator[None]:
    site.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(site.data / "control.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise HandrailError(error_message) from None
    try:
        yield
    finally:
        lock.release()


class DatabaseLock:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._connection: Connection | None = None

    def acquire(self) -> None:
        """Raises if another process has the lock. Call periodically: a server restart releases it."""
        if self._engine.name == "sqlite":
            return
        try:
            if self._connection:
                self._connection.exec_driver_sql("SELECT 1")
                return
            self._connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            is_acquired = self._connection.exec_driver_sql(
                "SELECT pg_try_advisory_lock(hashtext('handrail control'))"
            ).scalar()
        except SQLAlchemyError:  # The ledger is unreachable too, and reports the error.
            return self.release()
        if not is_acquired:
            self.release()
            raise HandrailError(_LOCK_HELD_MESSAGE)

    def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError):
                connection.invalidate()  # Back in the pool, it would keep the lock.
                connection.close()
