"""How long a device's change takes to show on the page, and how quick the list is in a large plant.

    python -m benchmarks.page_latency --devices 10000

It needs Mosquitto and Chromium. The console and the simulated devices run as their own processes.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from handrail.cli.init import create_missing_files
from handrail.console.auth import operators, sessions
from handrail.plant.site import Site
from tests.support.browser import launch_chromium
from tests.support.mosquitto import MosquittoBroker
from tests.support.mqtt import RecordingClient, wait_until
from tests.support.system import build_example_yaml

TIMEOUT_S = 300
PROBE = {"kind": "meter", "topic": "bench/probe"}
# Resolves with the time of the first frame in which the element holds the text.
WAIT_FOR_TEXT_SCRIPT = """([selector, text]) => {
  window.shown = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} never showed ${text}`)), 30000);
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(selector)?.textContent.startsWith(text)) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""


def make_site(directory, broker, count, **extra):
    site = Site(directory)
    devices = {
        f"unit-{n}": {"kind": "ahu", "topic": f"bench/{n}", "area": f"Hall {n // 250}"}
        for n in range(count - 6)
    }
    changes = {"broker": {"url": broker.url}, "console": {"listen": "127.0.0.1:0"}}
    kinds = {"meter": {"points": {"count": {"type": "integer"}}}}
    create_missing_files(site, build_example_yaml(**changes, kinds=kinds, devices=devices | extra))
    return site


async def time_changes(page, device, selector, values):
    delays = []
    for value in values:
        await page.evaluate(WAIT_FOR_TEXT_SCRIPT, [selector, str(value)])
        await asyncio.sleep(random.uniform(0.05, 0.3))  # Avoids synchronizing with the console's timers.
        sent = time.time()
        device.publish_payload("bench/probe/state", json.dumps({"count": value}).encode())
        delays.append(await page.evaluate("window.shown") - sent * 1000)
    return delays


async def time_searches(page, devices):
    delays = []
    for name in devices:
        await page.evaluate(WAIT_FOR_TEXT_SCRIPT, [".row", name])
        delays.append(
            await page.get_by_role("searchbox").evaluate(
                """async (field, text) => {
                  const typed = Date.now();
                  field.value = text;
                  field.dispatchEvent(new Event("input"));
                  return (await window.shown) - typed;
                }""",
                name,
            )
        )
    return delays


def summarize_delays(delays):
    p95 = statistics.quantiles(delays, n=20, method="inclusive")[-1]
    return {
        "n": len(delays),
        "median": round(statistics.median(delays)),
        "p95": round(p95),
        "max": round(max(delays)),
    }


async def run_benchmark(site, broker, samples, webgl):
    await wait_until(site.console_url_file.exists, TIMEOUT_S)
    async with launch_chromium(webgl=webgl) as browser, RecordingClient(broker.url, site.directory) as device:
        page = await browser.new_page(locale="en-GB")
        page.set_default_timeout(TIMEOUT_S * 1000)
        device.publish_payload(
            "bench/probe/state", b'{"count": 0, "ts": %d}' % (time.time() * 1000), retain=True
        )
        await page.goto(
            sessions.create_sign_in_link(site, operators.get_local_operator_name(site), time.time())
        )
        await page.locator(".chips .chip:only-child", has_text="Normal").wait_for()
        units = [name for name in site.plant.devices if name.startswith("unit-")]
        searches = await time_searches(page, [*random.sample(units, min(20, len(units))), "probe"])
        in_list = await time_changes(page, device, ".row .reading", range(1000, 1000 + samples))
        await page.locator(".row").click()
        await page.locator(".readings").wait_for()
        in_device = await time_changes(page, device, ".readings .reading", range(5000, 5000 + samples))
    return {
        "list_ms": summarize_delays(in_list),
        "device_ms": summarize_delays(in_device),
        "search_ms": summarize_delays(searches),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=10_000)
    parser.add_argument("--samples", type=int, default=100)
    parser.add_argument(
        "--webgl", action="store_true", help="Draw the twin too, in software if there is no GPU."
    )
    options = parser.parse_args()
    random.seed(0)
    with tempfile.TemporaryDirectory() as directory, MosquittoBroker(Path(directory, "broker")) as broker:
        site = make_site(Path(directory, "site"), broker, options.devices, probe=PROBE)
        # The simulator knows nothing of the probe, so that only the benchmark changes it.
        others = make_site(Path(directory, "others"), broker, options.devices)
        handrail = [sys.executable, "-m", "handrail", "--site"]
        processes = [
            subprocess.Popen([*handrail, *arguments], stdout=subprocess.DEVNULL)
            for arguments in ([others.directory, "simulate"], [site.directory, "run", "console"])
        ]
        try:
            result = asyncio.run(run_benchmark(site, broker, options.samples, options.webgl))
        finally:
            for process in processes:
                process.terminate()
                process.wait()
    machine = {"cores": os.cpu_count(), "load": round(os.getloadavg()[0], 1)}
    print(json.dumps({"devices": options.devices, **result, **machine}))


if __name__ == "__main__":
    main()
