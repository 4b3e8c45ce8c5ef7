"""The files that hold evaluated prefixes (llama.cpp's key-value cache), evicted least recently used first.

Processes may share the directory. A file is renamed into place only when it is complete, and one that
another process has evicted is a cache miss.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

MAX_FILE_COUNT = 16


class PrefixStore:
    def __init__(self, directory: Path, model_identity: str) -> None:
        directory.mkdir(parents=True, exist_ok=True)
        self.directory, self._model_identity = directory, model_identity

    def get_filename(self, prefix: str) -> str:
        return hashlib.sha256(f"{self._model_identity}\0{prefix}".encode()).hexdigest() + ".kv"

    def mark_used(self, filename: str) -> bool:
        """Returns whether the file exists."""
        try:
            os.utime(self.directory / filename)
        except FileNotFoundError:
            return False
        return True

    @contextmanager
    def add_file(self, filename: str) -> Iterator[str]:
        """Yields the temporary filename to write to."""
        temporary_path = self.directory / f"{uuid4().hex}.partial"
        try:
            yield temporary_path.name
            temporary_path.replace(self.directory / filename)
        finally:
            temporary_path.unlink(missing_ok=True)
        self._evict_files()

    def _evict_files(self) -> None:
        """Temporary files count too, so that those of a killed process are deleted in time."""
        modification_times = {}
        for path in self.directory.iterdir():
            with suppress(FileNotFoundError):
                modification_times[path] = path.stat().st_mtime_ns
        for path in sorted(modification_times, key=modification_times.__getitem__)[:-MAX_FILE_COUNT]:
            path.unlink(missing_ok=True)
