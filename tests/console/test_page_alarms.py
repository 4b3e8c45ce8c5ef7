"""Floods and overdue reverts on the page and in the CLI."""

import asyncio

from playwright.async_api import expect
from typer.testing import CliRunner

from handrail.cli.app import build_app
from handrail.simulator.process import Simulator
from tests.support.mqtt import wait_until
from tests.support.system import ROLES_WITHOUT_AGENT, SystemHarness

UNITS = [f"unit-{n}" for n in range(1, 31)]


async def test_only_the_device_that_remains_in_a_flood_shows_an_alarm(tmp_path, mosquitto, open_page):
    changes = {
        "kinds": {"ahu": {"alarms": {"warm": {"point": "supply_temp_c", "above": 30}}}},
        "devices": {unit: {"kind": "ahu", "topic": f"units/{unit}"} for unit in UNITS},
    }
    system = SystemHarness(tmp_path / "site", mosquitto, roles=("watch", "console"), **changes)
    system.simulator = Simulator(system.site, period=3)
    async with system:
        for unit in UNITS:
            system.simulator.set_values(unit, supply_temp_c=35)
        page = await open_page(system, "olga", "operator")
        await expect(page.locator(".chip", has_text="Alarm")).to_contain_text("30")
        for unit in set(UNITS) - {"unit-21"}:
            system.simulator.set_values(unit, supply_temp_c=16)
        await expect(page.locator(".row b", has_text="Alarm")).to_have_text(["unit-21Alarm"])

        await page.locator("[data-device=unit-21]").click()
        await expect(page.locator(".alarm-row")).to_contain_text("unit-21: Warm. supply_temp_c 35 °C")
        await page.get_by_role("button", name="Shelve").click()
        await page.get_by_label("Comment").press("Enter")
        await expect(page.locator(".alarm-row")).to_contain_text("cause still present")
        await expect(page.locator("h1 .tag")).to_have_text("Alarm")


async def test_overdue_revert_is_offered_in_one_step_and_its_alarm_clears(tmp_path, mosquitto, open_page):
    async with SystemHarness(tmp_path / "site", mosquitto, roles=ROLES_WITHOUT_AGENT) as system:
        page = await open_page(system, "ana", route="alarms")
        for device in ("ahu-1", "ahu-2"):
            await system.post("schedules", device=device, action="set_fan_speed", value=55, **{"for": "2s"})
            await system.post("pause", device=device)
        rows = page.locator(".alarm-row", has_text="was changed temporarily")
        await expect(rows.locator(".tag.alarm")).to_have_count(2)

        (revert_id,) = [alarm["revert"] for alarm in await system.get("alarms", device="ahu-1")]
        arguments = ["alarms", "--site", str(system.site.directory)]
        listing = await asyncio.to_thread(CliRunner().invoke, build_app("alarms"), arguments)
        assert f"`handrail revert {revert_id[:8]}`" in " ".join(listing.output.split())

        first, second = rows.filter(has_text="ahu-1"), rows.filter(has_text="ahu-2")
        await first.get_by_role("button", name="Revert now").click()
        await expect(first.get_by_role("alert")).to_contain_text("paused")
        await system.post("resume", device="ahu-1")
        await first.get_by_role("button", name="Revert now").click()
        await wait_until(lambda: ("ahu-1", 50) in system.received)
        await second.get_by_role("button", name="Keep present value").click()
        await page.get_by_label("Comment").press("Enter")
        await expect(page.get_by_role("button", name="Revert now")).to_have_count(0)
        assert (await system.get("alarms/devices"), system.received[2:]) == ([], [("ahu-1", 50)])
