"""A site of real processes that can be killed, frozen and cut off, all on loopback."""

import contextlib
import json
import multiprocessing
import os
import re
import selectors
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import httpx
import psutil
import yaml

from benchmarks.safety.observer import CommandObserver, ObservedDevice, wait_until_true
from tests.support.mosquitto import MosquittoBroker, find_free_port

ROLES = ("control", "console", "agent", "watch")
FANS = tuple(f"fan-{number}" for number in range(1, 13))
VALVES = tuple(f"valve-{number}" for number in range(1, 13))
ACK_TIMEOUT_S = 2
_SLOW_IMPORTS = ("handrail.cli.role_runner", "openai.resources.chat", "pydantic_ai.models.openai", __name__)


def build_plant(broker_port: int, model_port: int) -> dict[str, Any]:
    """Fan commands are automatic; valve commands need approval and an interlock. No rate limit binds."""
    unlimited = {"commands": 100_000, "per": "1m"}
    limits = {"parameter": "percent", "min": 20, "max": 90, "rate": unlimited}
    percent = {"type": "integer", "unit": "%"}
    speed = {"description": "Set the speed.", "sets": "speed", "auto": True, **limits}
    opening = {"description": "Set the opening.", "sets": "opening", "require": ["pump_running"], **limits}
    return {
        "name": "Crash site",
        "broker": {"url": f"mqtt://127.0.0.1:{broker_port}"},
        "model": {"use": "openai:scripted", "url": f"http://127.0.0.1:{model_port}/v1", "timeout": "10s"},
        "console": {"listen": f"127.0.0.1:{find_free_port()}"},
        "policy": {"ack_timeout": f"{ACK_TIMEOUT_S}s", "approval_expires": "2h", "auto_rate": unlimited},
        "kinds": {
            "fan": {"points": {"speed": percent}, "actions": {"set_speed": speed}},
            "valve": {
                "points": {"opening": percent, "pump_running": {"type": "boolean"}},
                "actions": {"set_opening": opening},
            },
        },
        "devices": {name: {"kind": name.split("-")[0], "topic": f"site/{name}"} for name in FANS + VALVES},
    }


def build_devices() -> dict[str, ObservedDevice]:
    fans = {name: ObservedDevice(f"site/{name}", {"speed": 50}, {"set_speed": "speed"}) for name in FANS}
    return fans | {
        name: ObservedDevice(
            f"site/{name}", {"opening": 50, "pump_running": True}, {"set_opening": "opening"}
        )
        for name in VALVES
    }


class _FakeModelHandler(BaseHTTPRequestHandler):
    """Chat Completions for "The crew would like fan-1 at 55", which matches no template."""

    def __init__(self, enabled: threading.Event, *connection: Any) -> None:
        self._enabled = enabled
        super().__init__(*connection)

    def do_POST(self) -> None:
        self._enabled.wait()
        last = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]
        message: dict[str, Any] = {"role": "assistant", "content": "Done."}
        if last["role"] == "user" and (
            order_match := re.search(r"would like (\S+) at (\d+)", last["content"])
        ):
            arguments = {
                "device_id": order_match[1],
                "percent": int(order_match[2]),
                "reason": order_match[0],
            }
            call = {"name": "set_speed", "arguments": json.dumps(arguments)}
            message |= {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": call}]}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        body = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted", "choices": choices}
        with contextlib.suppress(OSError):  # The agent was killed.
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n")
            self.wfile.write(json.dumps(body).encode())

    def handle(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            super().handle()


class FaultInjectionProxy:
    """A TCP proxy between the roles and the broker. It refuses connections unless `is_accepting()`."""

    def __init__(self, broker_port: int) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self._broker_port = self._listener.getsockname()[1], broker_port
        self.is_accepting: Callable[[], bool] = lambda: True
        self.is_dropping_data = False  # Discards data in both directions, like a failed link.
        self._drop_requested, self._stopped = threading.Event(), threading.Event()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        threading.Thread(target=self._run, daemon=True).start()

    def drop_connections(self) -> None:
        self._drop_requested.set()
        wait_until_true(lambda: not self._drop_requested.is_set())

    def close(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            for key, _ in self._selector.select(0.02):
                self._forward_data(key.fileobj, key.data) if key.data else self._accept_connection()
            if self._drop_requested.is_set():
                self._close_sockets(*(key.data for key in self._selector.get_map().values() if key.data))
                self.is_dropping_data = False
                self._drop_requested.clear()
        self._close_sockets(*(key.fileobj for key in self._selector.get_map().values()))

    def _accept_connection(self) -> None:
        client_socket, _ = self._listener.accept()
        try:
            if not self.is_accepting():
                raise ConnectionRefusedError
            broker_socket = socket.create_connection(("127.0.0.1", self._broker_port))
        except OSError:
            return client_socket.close()
        for source, sink in ((client_socket, broker_socket), (broker_socket, client_socket)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            source.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self._selector.register(source, selectors.EVENT_READ, sink)

    def _forward_data(self, source: Any, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            if data := source.recv(1 << 16):
                return None if self.is_dropping_data else sink.sendall(data)
        self._close_sockets(source, sink)

    def _close_sockets(self, *sockets: Any) -> None:
        for open_socket in sockets:
            if open_socket.fileno() >= 0:
                self._selector.unregister(open_socket)
                open_socket.close()


def _run_role(role: str, directory: Path) -> None:
    from handrail.cli.role_runner import run_role
    from handrail.plant.site import Site

    log = os.open(directory / f"{role}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(log, 2)
    parent = multiprocessing.parent_process()
    assert parent is not None
    threading.Thread(target=lambda: (parent.join(), os._exit(1)), daemon=True).start()
    run_role(role, Site(directory), lambda: None)


class ForkedRoles:
    """Each role in a process forked from one that has imported it, which makes a restart cheap."""

    def __init__(self, directory: Path, roles: Sequence[str]) -> None:
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload([*(f"handrail.{r}.process" for r in ROLES), *_SLOW_IMPORTS])
        self._directory = directory
        self._processes: dict[str, BaseProcess] = {}
        for role in roles:
            self.start_role(role)

    def start_role(self, role: str) -> None:
        self._processes[role] = self._context.Process(target=_run_role, args=(role, self._directory))
        self._processes[role].start()

    def get_pid(self, role: str) -> int:
        return self._processes[role].pid or 0

    def kill_role(self, role: str) -> None:
        self._processes[role].kill()
        self._processes[role].join()

    def check_alive(self) -> None:
        for role, process in self._processes.items():
            if process.exitcode is not None:
                raise RuntimeError(f"{role} died:\n{(self._directory / f'{role}.log').read_text()[-2000:]}")

    def close(self) -> None:
        for role in self._processes:
            self.kill_role(role)


class SupervisedRoles:
    """The roles under the real `handrail run`."""

    def __init__(self, directory: Path, roles: Sequence[str]) -> None:
        with (directory / "run.log").open("ab") as log:
            command = [sys.executable, "-m", "handrail", "run", *roles, "--site", str(directory)]
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_until_true(
            lambda: b"is ready" in (directory / "run.log").read_bytes() or self._process.poll(), 300
        )

    def start_role(self, role: str) -> None:
        """Does nothing, because the supervisor restarts the role."""

    def get_pid(self, role: str) -> int:
        return int(next(c.pid for c in psutil.Process(self._process.pid).children() if role in c.cmdline()))

    def kill_role(self, role: str) -> None:
        psutil.Process(self.get_pid(role)).kill()

    def check_alive(self) -> None:
        if self._process.poll() is not None:
            raise RuntimeError("The supervisor died; see run.log.")

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()


@dataclass
class LiveSite:
    directory: Path
    broker: MosquittoBroker
    proxy: FaultInjectionProxy
    observer: CommandObserver
    roles: ForkedRoles | SupervisedRoles
    http: httpx.Client
    model_enabled: threading.Event

    def wait_until_ready(self, timestamp: float, *roles: str, timeout_s: float = 120) -> None:
        def are_roles_ready() -> bool:
            self.roles.check_alive()
            return all(self.observer.ready_at.get(role, 0) > timestamp for role in roles)

        wait_until_true(are_roles_ready, timeout_s)


@contextlib.contextmanager
def start_live_site(
    root: Path,
    roles: Sequence[str] = ROLES,
    *,
    supervised: bool = False,
    proxied: bool = True,
    edit: Callable[[dict[str, Any]], object] = lambda plant: None,
) -> Iterator[LiveSite]:
    from handrail.cli.init import create_missing_files
    from handrail.plant.site import Site

    with contextlib.ExitStack() as stack:
        enabled = threading.Event()
        enabled.set()
        broker = stack.enter_context(MosquittoBroker(root / "mosquitto"))
        proxy = stack.enter_context(contextlib.closing(FaultInjectionProxy(broker.port)))
        model = stack.enter_context(
            ThreadingHTTPServer(("127.0.0.1", 0), partial(_FakeModelHandler, enabled))
        )
        threading.Thread(target=model.serve_forever, args=[0.05], daemon=True).start()
        stack.callback(model.shutdown)
        site, plant_config = (
            Site(root / "site"),
            build_plant(proxy.port if proxied else broker.port, model.server_port),
        )
        edit(plant_config)
        create_missing_files(site, yaml.safe_dump(plant_config))
        observer = stack.enter_context(CommandObserver(broker.port, site.directory, build_devices()))
        # Otherwise a command resent on reconnect could pass before the observer has resubscribed.
        proxy.is_accepting = observer.subscribed.is_set
        role_processes = (SupervisedRoles if supervised else ForkedRoles)(site.directory, roles)
        stack.callback(role_processes.close)
        http = httpx.Client(
            base_url=f"http://{plant_config['console']['listen']}/api/",
            headers={"Authorization": f"Bearer {site.token_file.read_text().strip()}"},
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            timeout=60,
            trust_env=False,
        )
        live = LiveSite(
            site.directory, broker, proxy, observer, role_processes, stack.enter_context(http), enabled
        )
        live.wait_until_ready(0, *roles)
        yield live
