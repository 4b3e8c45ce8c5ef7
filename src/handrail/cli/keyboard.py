"""Reads the terminal's input without line buffering. Standard input must be a terminal."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

# Longer than the interval between two keys of a word, or between the repeats of a held key.
IDLE_TIMEOUT_S = 0.5

if sys.platform == "win32":
    import msvcrt

    _disable_line_buffering = contextlib.nullcontext

    def _read_available(timeout_s: float | None) -> str:
        deadline = None if timeout_s is None else time.monotonic() + timeout_s
        while deadline is not None and not msvcrt.kbhit():
            if time.monotonic() >= deadline:
                return ""
            time.sleep(0.02)
        return msvcrt.getwch()

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def _disable_line_buffering() -> Iterator[None]:
        previous_mode = tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, previous_mode)

    def _read_available(timeout_s: float | None) -> str:
        is_readable = select.select([sys.stdin], [], [], timeout_s)[0]
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace") if is_readable else ""


def discard_typed_input() -> bool:
    """Discards input until none arrives for IDLE_TIMEOUT_S. Returns whether there was any."""
    with _disable_line_buffering():
        return bool(_read_until_idle())


def read_keys(prompt: str) -> str:
    """Returns the next key and all that follow it closely, so that a word is not read as its first letter."""
    with _disable_line_buffering():
        print(prompt, end="", flush=True)
        try:
            return _read_available(None) + _read_until_idle()
        finally:
            print()


def _read_until_idle() -> str:
    text = ""
    while chunk := _read_available(IDLE_TIMEOUT_S):
        text += chunk
    return text
