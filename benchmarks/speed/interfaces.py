"""Each feature through each interface, at 10 and at 10,000 devices: median milliseconds.

python -m benchmarks.speed.interfaces
"""

import asyncio
import itertools
import subprocess
import sys
import time
from statistics import median

import mcp

from benchmarks.speed.environment import create_benchmark_site, run_in_subprocess, run_roles, simulate_devices
from benchmarks.speed.reading import measure_medians_ms
from handrail.client import Client

SIZES, RUN_COUNT = (10, 10_000), 5
VALUES = itertools.cycle((55, 50))


def measure_cli(site):
    def run_cli(*arguments):
        command = [sys.executable, "-m", "handrail", *map(str, arguments), "--site", site.directory]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    workloads = {
        "one device's state": lambda: run_cli("state", "ahu-3"),
        "the whole plant's state": lambda: run_cli("state"),
        "an automatic command": lambda: run_cli("propose", "ahu-3", "set_fan_speed", next(VALUES)),
        "approvals": lambda: run_cli("approvals"),
        "alarms": lambda: run_cli("alarms"),
        "the record": lambda: run_cli("audit", "show"),
        "check": lambda: run_cli("check"),
    }
    return dict(zip(workloads, measure_medians_ms(*workloads.values(), runs=RUN_COUNT), strict=True))


def measure_http(site):
    client = Client.for_site(site.directory)
    workloads = {
        "one device's state": lambda: client.state("ahu-3"),
        "the whole plant's state": client.state,
        "an automatic command": lambda: client.propose("ahu-4", "set_fan_speed", next(VALUES)),
        "history": lambda: client.get(
            "tools/history", device="ahu-3", point="fan_speed_pct", start=0, end=time.time()
        ),
        "approvals": client.approvals,
        "alarms": lambda: client.get("alarms"),
        "the record": lambda: client.get("audit"),
    }
    return dict(zip(workloads, measure_medians_ms(*workloads.values(), runs=RUN_COUNT), strict=True))


async def measure_mcp(site):
    calls = {
        "one device's state": ("get_device_state", {"device_id": "ahu-3"}),
        "the whole plant's state": ("get_fleet_readings", {"metric": "fan_speed_pct"}),
        "an automatic command": ("set_fan_speed", {"device_id": "ahu-5", "value": 55, "reason": "Timing."}),
        "history": ("get_recent_readings", {"device_id": "ahu-3", "metric": "fan_speed_pct", "minutes": 10}),
    }
    server = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "handrail", "mcp", "--site", str(site.directory)]
    )
    times = {name: [] for name in calls}
    async with mcp.Client(server) as client:
        for name, call in list(calls.items()) * RUN_COUNT:
            start = time.perf_counter()
            assert not (await client.call_tool(*call)).is_error
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: median(durations) for name, durations in times.items()}


def main():
    import getpass

    columns = {}
    for size in SIZES:
        granted = {"automatic": [getpass.getuser()]}
        with (
            create_benchmark_site(size, mcp=granted) as (site, broker),
            run_in_subprocess(simulate_devices, broker.port, size),
            run_roles(site, "control", "console", "watch"),
        ):
            columns |= {("CLI", size): measure_cli(site), ("HTTP", size): measure_http(site)}
            columns["MCP", size] = asyncio.run(measure_mcp(site))
    print("| ms at 10 / 10,000 devices | CLI | HTTP | MCP |\n|---|---|---|---|")
    for workload in dict.fromkeys(name for column in columns.values() for name in column):
        cells = (
            " / ".join(
                f"{columns[interface, size][workload]:,.0f}"
                for size in SIZES
                if workload in columns[interface, size]
            )
            for interface in ("CLI", "HTTP", "MCP")
        )
        print(f"| {workload} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
