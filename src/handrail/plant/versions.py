"""A site's applied plant files: a copy of each version, and a log whose last entry is the active one.

A copy is written before the log entry that names it, and both files are replaced atomically, so a reader
needs no lock.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from handrail.errors import HandrailError
from handrail.plant.files import write_private_file


class DamagedVersionError(HandrailError):
    """The active version cannot be determined or read."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"Cannot read the applied plant file version from {path}: {cause}. "
            "Check that plant.yaml is complete, then run `handrail apply`."
        )


class AppliedVersion(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    at: float
    version: str
    previous: str | None = None  # None: the site's first version.
    by: str | None = None  # None: applied automatically, without `handrail apply`.
    changes: tuple[str, ...] = ()


def compute_version(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:16]


class VersionStore:
    def __init__(self, directory: Path) -> None:
        self.directory, self.log_file = directory, directory / "applied.jsonl"

    def get_path(self, version: str) -> Path:
        return self.directory / f"{version}.yaml"

    def read_log(self) -> list[AppliedVersion]:
        try:
            return msgspec.json.Decoder(AppliedVersion).decode_lines(self.log_file.read_bytes())
        except FileNotFoundError:
            return []
        except (OSError, msgspec.DecodeError) as error:
            raise DamagedVersionError(self.log_file, error) from None

    def read_applied(self, saved: bytes | None) -> bytes | None:
        """Returns the applied source, or None if the site has never run. `saved` is plant.yaml's content."""
        entries = self.read_log()
        version = entries[-1].version if entries else self._find_unlogged_version(saved)
        if version is None:
            return None
        if saved is not None and compute_version(saved) == version:
            return saved
        path = self.get_path(version)
        try:
            source = path.read_bytes()
        except OSError as error:
            raise DamagedVersionError(path, error.strerror) from None
        if compute_version(source) != version:
            raise DamagedVersionError(path, "its content does not match its hash")
        return source

    def write_version(self, entries: Sequence[AppliedVersion], source: bytes) -> None:
        """Replaces the log with `entries`, the last of which names `source`. Raises OSError."""
        write_private_file(self.get_path(entries[-1].version), source)
        write_private_file(self.log_file, msgspec.json.Encoder().encode_lines(entries))

    def _find_unlogged_version(self, saved: bytes | None) -> str | None:
        """Release 0.1 kept no log, but rewrote a version's copy each time a role started on it."""
        if saved is not None and self.get_path(version := compute_version(saved)).exists():
            return version  # Checked first, since copying a site may reset modification times.
        paths = list(self.directory.glob("*.yaml"))
        return max(paths, key=lambda path: path.stat().st_mtime_ns).stem if paths else None
