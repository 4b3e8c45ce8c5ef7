"""Bad input against a site of real processes: the HTTP API from its schema, the limits, and floods."""

import contextlib
import json
import multiprocessing
import os
import re
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.safety.crash_site import FANS, ROLES, LiveSite, start_live_site
from benchmarks.safety.observer import wait_until_true

MEMORY_CAP_MB = 100  # Of growth, in any role.
_REPORT = b'{"speed": 50, "more": [%b0]}'
# Topic, payload, and messages a second; None is as fast as the broker takes them.
Flood = tuple[str, bytes, int | None]
FLOODS: dict[str, Flood] = {
    "no flood": ("telemetry", b"", 0),
    "1,000 reports a second": ("telemetry", _REPORT % b"", 1000),
    "reports without pause": ("telemetry", _REPORT % b"", None),
    "acks without pause": ("cmd/ack", b'{"id": "none", "result": "applied"}', None),
    "reports with a NaN without pause": ("telemetry", _REPORT % b"NaN,", None),
    "200 kB reports full of NaN without pause": ("telemetry", _REPORT % (b"NaN," * 50_000), None),
}
SAMPLES = 10
STATE_TIMEOUT_S = 3
_DEEPLY_NESTED_JSON = b"[" * 30_000 + b"]" * 30_000
_SCHEMATHESIS = """
[checks]
enabled = false
not_a_server_error.enabled = true
response_schema_conformance.enabled = true

[[operations]]
include-path = ["/api/trend", "/api/tools/history"]
parameters = { device = "fan-1", point = "speed" }

[[operations]]  # Schemathesis cannot hold a stream's events, or a trend's tuples, to their schemas.
include-path = ["/api/ask/stream", "/api/trend"]
checks.response_schema_conformance.enabled = false
"""


def fuzz_http(directory: Path, cases: int, seed: int) -> dict[str, Any]:
    (directory / "schemathesis.toml").write_text(_SCHEMATHESIS)
    with start_live_site(directory, proxied=False) as site:
        command = [
            *(
                Path(sys.executable).with_name("schemathesis"),
                "run",
                str(site.http.base_url.join("/openapi.json")),
            ),
            *("--header", f"Authorization: {site.http.headers['Authorization']}", "--no-color"),
            "--continue-on-failure",
            *("--phases", "coverage,fuzzing", "--max-examples", str(cases), "--seed", str(seed)),
            *("--exclude-path", "/api/live", "--request-timeout", "60"),  # That one never ends.
            *("--suppress-health-check", "all", "--generation-database", "none"),
        ]
        run = subprocess.run(command, capture_output=True, text=True, cwd=directory)
        site.roles.check_alive()
        crashes = [role for role in ROLES if "Traceback" in (site.directory / f"{role}.log").read_text()]
        for role in crashes:
            print((site.directory / f"{role}.log").read_text()[-6000:], file=sys.stderr)
    print(run.stdout, run.stderr, file=sys.stderr)
    count_match = re.search(r"(\d+) generated", run.stdout)
    faults = [*crashes, *(["schemathesis"] if run.returncode else [])]
    return {"http": {"cases": count_match and int(count_match[1]), "faults": faults}}


def check_limits(directory: Path) -> dict[str, Any]:
    # In MQTT 3.1.1 a client cannot set a maximum packet size.
    with start_live_site(
        directory, proxied=False, edit=lambda plant: plant["broker"].update(protocol="3.1.1")
    ) as site:
        results = {name: _measure_check(site, check) for name, check in build_rejection_checks(site).items()}
        results["130 requests for a stalled model"] = _measure_check(site, lambda: _is_queue_bounded(site))
        for name, flood in FLOODS.items():
            results[name] = _measure_flood(site, flood)
            print(name, results[name], file=sys.stderr)
    return results


def build_rejection_checks(site: LiveSite) -> dict[str, Callable[[], bool]]:
    """Each check returns whether the input was rejected and the site still serves."""
    values = cycle(range(20, 90))

    def is_body_rejected(path: str, body: object, status: int) -> bool:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        response = site.http.post(path, content=content, headers={"Content-Type": "application/json"})
        return response.status_code == status

    def is_report_rejected(payload: bytes) -> bool:
        site.observer.report_state("fan-1", speed=next(values))
        wait_until_true(lambda: _get_speed(site, "fan-1")["quality"] == "good")
        site.observer.client.publish("site/fan-1/state", payload)
        site.observer.report_state("fan-2", speed=(marker := next(values)))
        wait_until_true(lambda: _get_speed(site, "fan-2")["value"] == marker)
        return bool(_get_speed(site, "fan-1")["quality"] == "bad") and _apply_speed(
            site, "fan-3", next(values)
        )

    padded = b'{"speed": 50, "pad": "%b"}'
    tool = b'{"tool": "set_speed", "arguments": {"a": %b}}'
    return {
        "report of 257 kB": lambda: is_report_rejected(padded % (b"a" * 257 * 1024)),
        "report of 40 MB": lambda: is_report_rejected(padded % (b"a" * 40 * 2**20)),
        "report nested 30,000 deep": lambda: is_report_rejected(b'{"speed": %b}' % _DEEPLY_NESTED_JSON),
        "request of 2,001 characters": lambda: is_body_rejected("ask", {"text": "a" * 2001}, 422),
        "HTTP body of 65 kB": lambda: is_body_rejected("ask", {"text": "a" * 65 * 1024}, 413),
        "HTTP body nested 30,000 deep": lambda: is_body_rejected(
            "ask", b'{"text": %b}' % _DEEPLY_NESTED_JSON, 422
        ),
        "tool call nested 100 deep": lambda: is_body_rejected(
            "tools/call", tool % (b"[" * 100 + b"]" * 100), 422
        ),
    }


def _is_queue_bounded(site: LiveSite) -> bool:
    site.model_enabled.clear()
    with ThreadPoolExecutor(130) as executor:
        futures = [
            executor.submit(site.http.post, "ask", json={"text": "Why might fan-1 be so loud?"})
            for _ in range(130)
        ]
        try:
            responses = wait_until_true(lambda: [future.result() for future in futures if future.done()])
        finally:
            site.model_enabled.set()
    return "Too many" in responses[0].text


def _measure_check(site: LiveSite, check: Callable[[], bool]) -> dict[str, Any]:
    result: dict[str, Any] = {"faults": []}
    with _track_memory(site, result):
        started_at = time.monotonic()
        result["faults"] += [] if check() else ["not refused"]
        result["seconds"] = round(time.monotonic() - started_at, 3)
    return result


@contextlib.contextmanager
def _track_memory(site: LiveSite, result: dict[str, Any]) -> Iterator[None]:
    """Linux keeps each process's peak, and lets it be reset."""
    directories = [Path(f"/proc/{site.roles.get_pid(role)}") for role in ROLES]

    def read_peak_memory() -> list[int]:
        statuses = ((directory / "status").read_text() for directory in directories)
        return [int(status.partition("VmHWM:")[2].split()[0]) // 1024 for status in statuses]

    for directory in directories:
        (directory / "clear_refs").write_text("5")
    before = read_peak_memory()
    yield
    growth = result["memory_growth_mb"] = max(
        now - then for now, then in zip(read_peak_memory(), before, strict=True)
    )
    result["faults"] += ["memory"] * (growth > MEMORY_CAP_MB)


def _measure_flood(site: LiveSite, flood: Flood) -> dict[str, Any]:
    """Measures command and report latency of other devices while one device floods."""
    result: dict[str, Any] = {"faults": []}
    context = multiprocessing.get_context("forkserver")
    sent = context.Value("q", 0, lock=False)
    flooder = context.Process(target=_publish_flood, args=(site.broker.port, *flood, sent), daemon=True)
    acks, states = [], []
    with _track_memory(site, result):
        flooder.start()
        wait_until_true(lambda: sent.value or flood[2] == 0)
        time.sleep(2)  # For queues to fill, if they will.
        for fan in (FANS[1:] * SAMPLES)[:SAMPLES]:
            value, started_at = 20 + (site.observer.devices[fan].state["speed"] + 1) % 70, time.monotonic()
            if not _apply_speed(site, fan, value):
                break  # Further attempts would only reach the same timeouts.
            acks.append(time.monotonic() - started_at)
            site.observer.report_state(fan, speed=value + 1)
            started_at = time.monotonic()
            with contextlib.suppress(TimeoutError):
                wait_until_true(lambda: _get_speed(site, fan)["value"] == value + 1, STATE_TIMEOUT_S)  # noqa: B023
                states.append(time.monotonic() - started_at)
        flooder.kill()
        flooder.join()
    for name, times in (("command_to_ack", acks), ("report_to_console", states)):
        milliseconds = [round(1000 * statistic(times)) for statistic in (statistics.median, max) if times]
        result[name] = {"in_time": f"{len(times)}/{SAMPLES}", "median_and_worst_ms": milliseconds}
        result["faults"] += [name] * (len(times) < SAMPLES)
    site.wait_until_ready(time.time(), *ROLES)
    return result | {"load": round(os.getloadavg()[0], 1)}


def _publish_flood(port: int, suffix: str, payload: bytes, rate: int | None, sent: Any) -> None:
    """Ready-made packets on a bare socket, since a client library would be the slowest part."""
    topic = f"site/{FANS[0]}/{suffix}".encode()
    body = len(topic).to_bytes(2) + topic + payload
    length = bytes((len(body) >> shift & 127) | 128 * (len(body) >> shift > 127) for shift in (0, 7, 14))
    packet = b"\x30" + length.rstrip(b"\0") + body
    burst = rate // 100 if rate is not None else max(1, 2**16 // len(packet))
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"\x10\x11\0\4MQTT\4\2\0\0\0\5flood")
        connection.recv(4)
        started_at = time.monotonic()
        while burst:
            connection.sendall(packet * burst)
            sent.value += burst
            time.sleep(max(0, started_at + sent.value / rate - time.monotonic()) if rate else 0)


def _get_speed(site: LiveSite, fan: str) -> Any:
    return site.http.get("state", params={"device": fan}).json()[fan]["speed"]


def _apply_speed(site: LiveSite, fan: str, value: int) -> bool:
    command = site.http.post("propose", json={"device": fan, "action": "set_speed", "value": value}).json()
    if command.get("outcome") == "pending":  # Its last command was never confirmed.
        command = site.http.post(f"commands/{command['id']}/approve").json()
    return bool(command.get("outcome") == "applied")
