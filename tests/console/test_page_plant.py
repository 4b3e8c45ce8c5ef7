"""The plant views of the web UI, in real Chromium."""

import csv
import io
import json
import re
from collections import deque
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.system import SystemHarness, build_fan_call

NOTE = "=HYPERLINK(\"x\") <img src=x onerror=document.title='run'><b>bold</b>"


def get_device_row(page, device):
    return page.locator(f'.row[data-device="{device}"]')


def get_reading(page, point):
    return page.locator(f'[data-point="{point}"] .reading')


async def test_note_with_html_and_a_formula_is_escaped_in_views_and_exports(system, open_page):
    page = await open_page(system, "olga", "operator", route="device/ahu-3")
    system.simulator.set_values("ahu-3", note=NOTE)
    await expect(get_reading(page, "note")).to_have_text(NOTE)

    await page.get_by_role("link", name="Chat").click()
    for text, turns, selector in (
        ("What does the note on ahu-3 say?", [NOTE], ".reply"),
        ("Could ahu-3 go a lot faster?", [build_fan_call("ahu-3", 85, reason=NOTE)], ".read-back"),
    ):
        system.model.turns = deque(turns)
        await page.get_by_label("Ask, or request a change").fill(text)
        await page.get_by_label("Send").click()
        await expect(page.locator(selector).first).to_be_visible()
    await expect(page.locator(".reply").first).to_have_text(NOTE)
    await expect(page.locator("main img")).to_have_count(0)
    await page.get_by_role("button", name="Confirm").click()
    await page.get_by_role("link", name="Review").click()
    await expect(page.locator(".model")).to_have_text(NOTE)

    await page.get_by_role("link", name="Audit").click()
    await page.get_by_label("Search the record").fill("onerror")
    await expect(page.get_by_role("link", name="CSV")).to_have_attribute("href", re.compile("onerror"))
    await expect(page.locator(".story")).to_have_count(2)
    await page.locator(".story > summary").last.click()
    await expect(page.locator(".timeline summary").last).to_have_text(
        f"Nothing was changed. The model says: {NOTE}"
    )
    await expect(page.locator("main img")).to_have_count(0)

    async def download_export(name):
        async with page.expect_download() as download_info:
            await page.get_by_role("link", name=name).click()
        return Path(await (await download_info.value).path()).read_text(encoding="utf-8-sig")  # noqa: ASYNC240

    rows = list(csv.DictReader(io.StringIO(await download_export("CSV"))))
    assert next(line["summary"] for line in rows if line["kind"] == "reply") == f"'{NOTE}"
    assert not any(cell.startswith("=") for line in rows for cell in line.values())
    entries = [json.loads(line) for line in (await download_export("JSON Lines")).splitlines()]
    assert len(entries) == len(rows)
    reply = next(entry["text"] for entry in entries if entry["kind"] == "told")
    assert reply == f"Nothing was changed.\nThe model says: {NOTE}"


async def test_readings_are_marked_stale_during_a_broker_outage(system, open_page):
    await system.propose_command("ahu-3", "set_fan_speed", 85)
    page, approvals_page = await open_page(system, "ana"), await open_page(system, "ben", route="approvals")
    await expect(page.locator(".reading.good")).to_have_count(5)
    system.mosquitto.stop()
    await expect(page.locator(".banners")).to_contain_text("The broker is unreachable")
    await expect(page.locator(".live")).to_have_text("Not live")
    await expect(page.locator(".reading.stale")).to_have_count(5)
    await expect(page.locator(".row .tag")).to_have_text(["Unknown"] * 5)
    await expect(approvals_page.get_by_role("button", name="Approve")).to_be_disabled()
    system.mosquitto.start()
    await expect(page.locator(".reading.good")).to_have_count(5)
    await expect(page.locator(".banner")).to_have_count(0)


async def test_banner_reports_each_failed_component(system, open_page):
    page = await open_page(system, "ana", route="device/ahu-1")
    banners = page.locator(".banners")
    await system.send_message("Why is ahu-1 so loud?", ConnectionError("No model."))
    await expect(banners).to_contain_text("The model failed on its last request")
    await system.stop_role("agent")
    await expect(banners).to_contain_text("The agent is not running")
    await system.stop_role("control")
    await expect(banners).to_contain_text("Control is not running")
    await expect(get_reading(page, "fan_speed_pct")).to_have_class("reading good")
    await system.stop_role("console")
    await expect(banners).to_contain_text("No connection to the console")
    await expect(get_reading(page, "fan_speed_pct")).to_have_class("reading stale")


async def test_plant_and_device_can_be_paused_by_keyboard(system, open_page):
    page = await open_page(system, "olga", "operator", route="device/ahu-1")
    for button_name, comment in (("Pause", "Fire drill"), ("Start maintenance", "New belt")):
        await page.get_by_role("button", name=button_name).press("Enter")
        await expect(page.get_by_label("Comment")).to_be_focused()
        await page.keyboard.type(f"{comment}\n")
        await expect(page.locator(".banner", has_text=comment)).to_contain_text("olga")
        await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.get_by_role("button", name="Resume").press("Enter")
    await page.get_by_label("Comment").press("Enter")
    await expect(page.locator(".banners .banner")).to_have_count(0)
    assert (await system.propose_command("ahu-1", "set_fan_speed", 55))["decision"] == "rejected"
    assert (await system.propose_command("ahu-2", "set_fan_speed", 55))["outcome"] == "applied"


async def test_alarmed_and_offline_devices_sort_first_and_alarm_actions_work(tmp_path, mosquitto, open_page):
    kinds = {"boiler": {"points": {"mode": {"alarm": ["lockout"]}}}}
    device_overrides = {"ahu-2": {"stale_after": "3s", "alarms": {"offline": False}}}
    async with SystemHarness(tmp_path / "site", mosquitto, kinds=kinds, devices=device_overrides) as system:
        page = await open_page(system, "olga", "operator")
        system.simulator.inject_fault("ahu-2", "dead")
        system.simulator.set_values("boiler-2", mode="lockout")
        await expect(page.locator(".row b")).to_contain_text(["boiler-2Alarm", "ahu-2Offline", "ahu-1"])
        await page.get_by_role("link", name="Alarms").click()
        alarm = page.locator(".alarm-row", has_text="lockout")
        await alarm.get_by_role("button", name="Acknowledge").click()
        await expect(alarm.locator(".tag")).to_have_text("Acknowledged")
        await alarm.get_by_role("button", name="Shelve").click()
        await page.get_by_label("Comment").press("Enter")
        await expect(alarm.locator(".tag")).to_have_text("Shelved")


async def test_scheduled_change_is_listed_and_can_be_cancelled(system, open_page):
    page = await open_page(system, "ana", route="schedules")
    command = await system.post("schedules", device="ahu-1", action="set_fan_speed", value=55, at="2h")
    await expect(page.locator(".schedule")).to_contain_text("ahu-1")
    await page.get_by_role("button", name="Cancel").click()
    await expect(page.locator(".empty")).to_contain_text("Nothing is scheduled")
    await system.wait_for_outcome(command, "cancelled")


async def test_long_device_list_is_virtualized_and_works_without_webgl(tmp_path, mosquitto, open_page):
    devices = {
        f"unit-{n}": {"kind": "ahu", "topic": f"many/{n}", "area": f"Almacén {n % 7}"} for n in range(2000)
    }
    async with SystemHarness(
        tmp_path / "site", mosquitto, roles=["console"], simulate=False, devices=devices
    ) as system:
        page = await open_page(system, "vera", "viewer")
        await expect(page.locator(".no-twin")).to_contain_text("no WebGL")
        await page.locator(".rows").evaluate("rows => rows.scrollTo(0, rows.scrollHeight)")
        await expect(get_device_row(page, "unit-1999")).to_be_in_viewport()
        assert await page.locator(".row").count() < 40
        await page.get_by_role("searchbox").fill("ALMACEN unit-1234")
        await expect(page.locator(".row")).to_have_count(1)
        await get_device_row(page, "unit-1234").press("Enter")
        await expect(page.locator("h1")).to_contain_text("unit-1234")


@pytest.mark.parametrize("webgl", [True])
async def test_twin_is_labelled_schematic_and_focuses_the_device_pending_approval(system, open_page):
    page = await open_page(system, "ana", viewport={"width": 1100, "height": 600})
    await expect(page.locator(".schematic")).to_have_text("Schematic: not real positions")
    label = await page.locator(".pin", has_text="boiler-2").bounding_box()
    await page.mouse.click(label["x"] + label["width"] / 2, label["y"] + label["height"] + 20)
    await expect(page).to_have_url(re.compile("device/boiler-2$"))
    await system.propose_command("ahu-3", "set_fan_speed", 85)
    await page.get_by_role("link", name="Approvals").click()
    await expect(page.locator(".pin.focused")).to_have_text("ahu-3")
