"""A role's log, on standard error: plain lines, or JSON lines with HANDRAIL_LOG=json."""

import json
import logging
import os
import sys
from contextlib import suppress
from datetime import UTC, datetime

from handrail.cli.output import sanitize_text


class _JsonFormatter(logging.Formatter):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "role": self._role,
            "source": record.name,
            "message": record.getMessage(),
        }
        return json.dumps(
            line | ({"trace": self.formatException(record.exc_info)} if record.exc_info else {})
        )


class _PlainTextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return sanitize_text(super().format(record))


def _create_formatter(role: str) -> logging.Formatter:
    return (
        _JsonFormatter(role)
        if os.environ.get("HANDRAIL_LOG") == "json"
        else _PlainTextFormatter(f"[{role}] %(message)s")
    )


def log_role_event(role: str, message: object, level: int = logging.ERROR) -> None:
    """Writes a start or exit `message` in the log format of `role`, without a configured logger."""
    record = logging.LogRecord("handrail", level, "", 0, message, None, None)
    with suppress(OSError):  # A full disk must not stop the restarts.
        print(_create_formatter(role).format(record), file=sys.stderr, flush=True)


def configure_logging(role: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_create_formatter(role))
    # Libraries stay at WARNING: at lower levels, HTTP clients log URLs that may contain a token.
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("handrail").setLevel(logging.INFO)
