"""End-to-end test on NATS, whose MQTT 3.1.1 implementation shares no code with Mosquitto's."""

import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from tests.support.mosquitto import find_free_port
from tests.support.system import PLANNED_ORDER, SystemHarness, build_fan_call


@pytest.fixture
def nats(tmp_path):
    program = shutil.which("nats-server", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert program, "These tests need `nats-server`: install it, such as with `apt install nats-server`."
    port, config = find_free_port(), tmp_path / "nats.conf"
    config.write_text(
        f'server_name: test\nlisten: "127.0.0.1:-1"\njetstream {{store_dir: "{tmp_path}"}}\n'
        f'mqtt {{listen: "127.0.0.1:{port}"}}\n'
    )
    with subprocess.Popen([program, "-c", config], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Server is ready" in line for line in server.stderr)
            yield SimpleNamespace(url=f"mqtt://127.0.0.1:{port}", ca=None)
        finally:
            server.kill()


async def test_request_is_applied_through_nats(tmp_path, nats):
    async with SystemHarness(tmp_path / "site", nats) as system:
        await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55))
        assert (await system.send_message("yes"))["commands"][0]["outcome"] == "applied"
        pending = await system.propose_command("ahu-3", "set_fan_speed", 85)
        assert (await system.decide_command(pending))["outcome"] == "applied"
        assert system.received == [("ahu-3", 55), ("ahu-3", 85)]
