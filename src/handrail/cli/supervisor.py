"""Runs roles as child processes, and restarts any that exits."""

import contextlib
import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from handrail.cli.log_config import log_role_event
from handrail.cli.role_runner import READY_LINE
from handrail.errors import HandrailError

MAX_RESTART_DELAY_S = 30
STOP_TIMEOUT_S = 5


class Supervisor:
    def __init__(self, site_directory: Path) -> None:
        self._site_directory = site_directory.resolve()
        self._children: dict[str, subprocess.Popen[str]] = {}
        self._is_ready_by_role: dict[str, bool] = {}  # False: exited during startup.
        self._state_condition = threading.Condition()
        self._stop_event = threading.Event()

    def __enter__(self) -> Supervisor:
        for signal_number in (
            signal.SIGINT,
            signal.SIGTERM,
        ):  # A shell starts background jobs with SIGINT ignored.
            signal.signal(signal_number, signal.default_int_handler)
        return self

    def __exit__(
        self, error_type: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        with self._state_condition:
            self._stop_event.set()
        broker = [self._children.pop("broker")] if "broker" in self._children else []
        for children in (list(self._children.values()), broker):
            for child in children:
                child.terminate()
            for child in children:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(STOP_TIMEOUT_S)
                child.kill()
        return error_type is KeyboardInterrupt

    def start_roles(self, roles: Sequence[str]) -> None:
        """Blocks until all `roles` are ready. Raises HandrailError if one exits during startup."""
        for role in roles:
            threading.Thread(target=self._supervise_role, args=[role], daemon=True).start()
        with self._state_condition:
            self._state_condition.wait_for(
                lambda: (
                    False in self._is_ready_by_role.values() or self._is_ready_by_role.keys() >= set(roles)
                )
            )
        if failed_roles := [role for role, is_ready in self._is_ready_by_role.items() if not is_ready]:
            raise HandrailError(f"Could not start {', '.join(failed_roles)}; the cause is above.")

    def wait_until_stopped(self) -> None:
        self._stop_event.wait()

    def _supervise_role(self, role: str) -> None:
        restart_delay_s = 0.25
        while child := self._spawn_role(role):
            started_at = time.monotonic()
            with child:
                for line in child.stdout or ():
                    if line.strip() == READY_LINE:
                        self._set_readiness(role, is_ready=True)
                exit_code = child.wait()
            if self._stop_event.is_set():
                return
            if role not in self._is_ready_by_role:
                return self._set_readiness(role, is_ready=False)
            restart_delay_s = (
                0.25 if time.monotonic() - started_at > 10 else min(restart_delay_s * 2, MAX_RESTART_DELAY_S)
            )
            log_role_event(role, f"died (exit code {exit_code}); restarting it.")
            self._stop_event.wait(restart_delay_s)

    def _spawn_role(self, role: str) -> subprocess.Popen[str] | None:
        with self._state_condition:
            if self._stop_event.is_set():
                return None
            # A new session shields the child from Ctrl-C. EOF on stdin stops it if the supervisor is killed.
            child = self._children[role] = subprocess.Popen(
                [sys.executable, "-P", "-m", "handrail.cli.role_runner", role, self._site_directory],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
            return child

    def _set_readiness(self, role: str, *, is_ready: bool) -> None:
        with self._state_condition:
            if role in self._is_ready_by_role:
                log_role_event(role, "is serving again.", logging.INFO)
            self._is_ready_by_role[role] = is_ready
            self._state_condition.notify_all()
