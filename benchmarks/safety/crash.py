"""Kills, suspends and disconnects a live site during commands, and checks what devices receive."""

import argparse
import contextlib
import itertools
import json
import os
import random
import resource
import signal
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx

from benchmarks.safety.crash_invariants import ClientLog, check_invariants
from benchmarks.safety.crash_site import ACK_TIMEOUT_S, FANS, ROLES, VALVES, LiveSite, start_live_site

KILLS = (*["kill control"] * 5, *["kill broker"] * 2, "kill console", "kill agent", "kill watch")
OTHER_FAULTS = (
    *("cut connections", "cut after silence", "full disk", "locked database"),
    *("freeze control", "freeze console", "freeze broker"),
)
# The fault is injected within a few milliseconds of the first message on one of these topics.
TRIGGER_TOPICS = ("agent/proposals/direct", "agent/approvals/decision", "agent/proposals", "/cmd")
RECOVERY_LIMIT_S = 120


class CrashCampaign:
    def __init__(self, site: LiveSite, seed: int) -> None:
        self._site, self._random = site, random.Random(seed)
        self._executor = ThreadPoolExecutor(64)
        self._fans, self._valves = itertools.cycle(FANS), itertools.cycle(VALVES)
        self._values = itertools.cycle(range(20, 91))
        self._pids = {role: site.roles.get_pid(role) for role in ROLES}
        self._futures: list[Any] = []
        self.client_log = ClientLog()
        self.recovery_s: list[float] = []

    def run_round(self, fault: str) -> None:
        """Injects `fault` during concurrent proposals, approvals and rejections."""
        site, triggered = self._site, threading.Event()
        trigger_topic, delay = self._random.choice(TRIGGER_TOPICS), self._random.uniform(0, 0.004)
        approved, denied, untouched = (self._propose_command(next(self._valves)) for _ in range(3))
        calls = [
            (self._propose_command, next(self._fans)),
            (self._send_direct_order, next(self._fans)),
            (self._ask_and_confirm, next(self._fans)),
            (self._decide_command, approved, "approve"),
            (self._decide_command, denied, "reject"),
        ]
        self._random.shuffle(calls)
        site.observer.on_message = lambda topic, _: triggered.set() if topic.endswith(trigger_topic) else None
        self._futures += [self._executor.submit(*call) for call in calls]
        triggered.wait(5)
        time.sleep(delay)
        started_at = time.time()
        kind, _, target = fault.partition(" ")
        interrupted = {
            "kill": self._inject_kill,
            "cut": self._inject_disconnect,
            "freeze": self._inject_freeze,
            "full": self._inject_full_disk,
            "locked": self._inject_database_lock,
        }[kind](target)
        fault_ended_at = time.time()
        site.wait_until_ready(
            fault_ended_at if kind == "kill" else started_at, *interrupted, timeout_s=RECOVERY_LIMIT_S
        )
        self._wait_for_recovery(fault_ended_at)
        self.recovery_s.append(time.time() - fault_ended_at)
        if kind == "kill" and target in ROLES:
            self._pids[target] = site.roles.get_pid(target)
        if untouched and untouched["outcome"] == "pending":
            self.client_log.left_pending.append(untouched["id"])
            self._decide_command(untouched, "cancel")

    def finish_campaign(self) -> ClientLog:
        for future in self._futures:
            future.result()
        self._executor.shutdown()
        self._site.wait_until_ready(time.time() + ACK_TIMEOUT_S, *ROLES)
        assert self._pids == {role: self._site.roles.get_pid(role) for role in ROLES}, (
            "A role exited unexpectedly."
        )
        return self.client_log

    def _inject_kill(self, target: str) -> Sequence[str]:
        if target == "broker":
            self._site.observer.subscribed.clear()
            self._site.broker.restart()
            return ROLES
        self._site.roles.kill_role(target)
        self._site.roles.start_role(target)
        return [target]

    def _inject_disconnect(self, mode: str) -> Sequence[str]:
        if mode == "after silence":
            self._site.proxy.is_dropping_data = True
            time.sleep(self._draw_outage_duration())
        self._site.proxy.drop_connections()
        return ROLES

    def _inject_freeze(self, target: str) -> Sequence[str]:
        pid = self._site.broker._process.pid if target == "broker" else self._pids[target]
        started_at = time.time()
        os.kill(pid, signal.SIGSTOP)
        try:
            time.sleep(self._draw_outage_duration())
        finally:
            os.kill(pid, signal.SIGCONT)
        if target == "broker":
            self.client_log.broker_frozen.append((started_at, time.time()))
        return []

    def _inject_full_disk(self, _: str) -> Sequence[str]:
        """No role can write a byte to any file, its log included."""
        with self._propose_during_outage():
            for soft in (0, resource.RLIM_INFINITY):
                for pid in self._pids.values():
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, (soft, resource.RLIM_INFINITY))
                time.sleep(self._draw_outage_duration() if soft == 0 else 0)
        return []

    def _inject_database_lock(self, _: str) -> Sequence[str]:
        with contextlib.ExitStack() as stack:
            for name in ("ledger.db", "history.db"):
                database = sqlite3.connect(self._site.directory / "data" / name, timeout=30)
                stack.enter_context(contextlib.closing(database)).execute("BEGIN IMMEDIATE")
            with self._propose_during_outage():
                time.sleep(self._draw_outage_duration() + 1)
        return []

    @contextlib.contextmanager
    def _propose_during_outage(self) -> Iterator[None]:
        """Submits a proposal while the ledger is unavailable."""
        timer = threading.Timer(0.1, self._propose_command, [next(self._fans)])
        timer.start()
        yield
        timer.join()

    def _draw_outage_duration(self) -> float:
        """Half of the durations exceed a command's deadline."""
        return self._random.uniform(0.25, 1.75) * ACK_TIMEOUT_S

    def _wait_for_recovery(self, since: float) -> None:
        """Waits until a message reaches a device again, through console, agent and control."""
        while time.time() < since + RECOVERY_LIMIT_S:
            command = self._ask_and_confirm(next(self._fans), timeout=4)
            if command and command["outcome"] == "applied":
                return
            time.sleep(0.05)
        raise TimeoutError(f"The site did not recover within {RECOVERY_LIMIT_S} s.")

    def _propose_command(self, device: str) -> Any:
        action, value = "set_speed" if device in FANS else "set_opening", self._pick_new_value(device)
        return self._call_api("propose", (device, value), device=device, action=action, value=value)

    def _send_direct_order(self, device: str) -> Any:
        value = self._pick_new_value(device)
        return self._call_api("ask", (device, value), text=f"Set {device} to {value}", conversation="direct")

    def _ask_and_confirm(self, device: str, timeout: float = 60) -> Any:
        value = self._pick_new_value(device)
        text = f"The crew would like {device} at {value}"
        self.client_log.model_messages.add(text)
        # A conversation for each device, since the next message in one expires its proposal.
        command = self._call_api("ask", (device, value), timeout, text=text, conversation=device)
        return self._decide_command(command, "approve")

    def _pick_new_value(self, device: str) -> int:
        return next(v for v in self._values if v not in self._site.observer.devices[device].state.values())

    def _decide_command(self, command: Any, decision: str) -> Any:
        if not command or command["outcome"] != "pending":
            return None
        self.client_log.attempted_decisions.add((command["id"], decision))
        decided = self._call_api(f"commands/{command['id']}/{decision}")
        if decided:
            self.client_log.confirmed_decisions.append((command["id"], decision))
        return decided

    def _call_api(
        self, path: str, requested_change: tuple[str, int] | None = None, timeout_s: float = 60, **body: Any
    ) -> Any:
        if requested_change:
            self.client_log.requested_changes.append(requested_change)
        try:
            response = self._site.http.post(path, json=body, timeout=timeout_s)
        except httpx.TransportError:
            return None
        if response.status_code == 500:
            self.client_log.server_errors.append(path)
        if response.status_code != 200:
            return None
        response_body = response.json()
        if path == "ask":
            self.client_log.replies.append(
                (response_body["request"], len(response_body["commands"]), response_body["reply"])
            )
        commands = response_body.get("commands", [response_body])
        self.client_log.reported_outcomes += [(command["id"], command["outcome"]) for command in commands]
        return next(iter(commands), None)


def run_campaign(
    directory: Path, faults: Sequence[str], seed: int, *, supervised: bool = False
) -> dict[str, Any]:
    with start_live_site(directory, supervised=supervised) as site:
        campaign = CrashCampaign(site, seed)
        for number, fault in enumerate(faults, 1):
            campaign.run_round(fault)
            print(f"{number}/{len(faults)} {fault}: {campaign.recovery_s[-1]:.1f} s", file=sys.stderr)
        verdict = check_invariants(
            campaign.finish_campaign(), site.observer.arrivals, site.observer.executed, site.observer.ledger
        )
    return {
        "rounds": dict(Counter(faults)),
        **verdict,
        "record_intact": _is_audit_log_intact(site.directory),
        "recovery_s": {
            "median": round(statistics.median(campaign.recovery_s), 2),
            "worst": round(max(campaign.recovery_s), 2),
        },
    }


def _is_audit_log_intact(directory: Path) -> bool:
    from handrail.audit.verification import verify_ledger
    from handrail.cli.audit import open_ledger
    from handrail.plant.site import Site

    return verify_ledger(Site(directory), open_ledger(Site(directory))).intact


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.safety.crash", description=__doc__)
    parser.add_argument("--kills", type=int, default=500, help="rounds of SIGKILL")
    parser.add_argument("--others", type=int, default=10, help="rounds of each other fault")
    parser.add_argument("--supervised", action="store_true", help="under `handrail run`, which is slower")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="an empty folder in which to leave the site and its logs")
    options = parser.parse_args()
    kills = [f"kill {name}" for name in (*ROLES, "broker")] if options.supervised else KILLS
    faults = [*itertools.islice(itertools.cycle(kills), options.kills), *OTHER_FAULTS * options.others]
    random.Random(options.seed).shuffle(faults)
    with tempfile.TemporaryDirectory() as temporary_directory:
        result = run_campaign(
            options.keep or Path(temporary_directory), faults, options.seed, supervised=options.supervised
        )
    print(json.dumps(result, indent=2))
    sys.exit(any(result["violations"].values()) or not result["record_intact"])


if __name__ == "__main__":
    main()
