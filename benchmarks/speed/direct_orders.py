"""Times a plain order from its message to the device's ack, through the HTTP API, at two plant sizes.

With --release, the same orders also go to an earlier release, and the two take turns. That needs the
release's `src` directory, and its dependencies in this environment.
"""

import argparse
import itertools
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.speed.environment import create_benchmark_site, run_in_subprocess, run_roles, simulate_devices
from benchmarks.speed.reading import measure_medians_ms
from handrail.client import Client
from handrail.domain.requests import MAX_REQUEST_LENGTH

SIZES = (10, 10_000)
RUN_COUNT = 11


def start_site(
    stack: ExitStack, size: int, *role_names: str, source: Path | None = None, model: str = "local"
) -> Client:
    site, broker = stack.enter_context(create_benchmark_site(size, model={"use": model}))
    stack.enter_context(run_in_subprocess(simulate_devices, broker.port, size))
    stack.enter_context(run_roles(site, "control", "console", *role_names, source=source))
    return Client.for_site(site.directory)


def send_order(client: Client, values: Iterator[int], clause_count: int = 1) -> None:
    value = next(values)
    text = " and ".join(f"set ahu-{index} to {value}" for index in range(1, clause_count + 1))
    assert {command["outcome"] for command in client.ask(text)["commands"]} == {"applied"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="the src directory of an earlier release")
    parser.add_argument("--release-model", default="local", help="that release's model.use")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        clients = {f"{size:,} devices": start_site(stack, size) for size in SIZES}
        large_site = clients[f"{SIZES[-1]:,} devices"]
        if arguments.release:
            clients[f"the earlier release, {SIZES[0]} devices"] = start_site(
                stack, SIZES[0], "agent", source=arguments.release, model=arguments.release_model
            )
        workloads = {
            name: partial(send_order, client, itertools.cycle((55, 50))) for name, client in clients.items()
        }
        for name, median in zip(
            workloads, measure_medians_ms(*workloads.values(), runs=RUN_COUNT), strict=True
        ):
            print(f"{name}: {median:,.1f} ms")
        for clause_count in (8, MAX_REQUEST_LENGTH // 25):
            workload = partial(send_order, large_site, itertools.cycle((55, 50)), clause_count)
            print(f"{clause_count} orders in one message: {measure_medians_ms(workload, runs=3)[0]:,.1f} ms")


if __name__ == "__main__":
    main()
