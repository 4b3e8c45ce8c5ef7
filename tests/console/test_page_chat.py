"""Read-backs and replies in the chat, in real Chromium, against the real roles and broker."""

import asyncio
import re
from collections import deque

from playwright.async_api import expect

from tests.support.system import (
    MODEL_PROGRESS,
    PLANNED_ORDER,
    ROLES_WITHOUT_AGENT,
    SystemHarness,
    build_fan_call,
)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "locale": "es-ES"}
# Above INPUT_DELAY_MS in the page.
INPUT_DELAY_S = 0.7


async def send_message(page, system, text, *turns):
    system.model.turns = deque(turns)
    await page.locator(".chat input").fill(text)
    await page.locator(".chat form button").click()


async def wait_for_read_back(page):
    await expect(page.locator(".read-back .primary")).to_be_enabled()


def get_last_outcome(page):
    return page.locator(".answered").last.locator(".outcome")


async def test_enter_confirms_and_escape_cancels(system, open_page):
    page = await open_page(system, "olga", "operator", route="chat")
    read = ("get_device_state", {"device_id": "ahu-1"})
    await send_message(page, system, PLANNED_ORDER, read, build_fan_call("ahu-3", 55))
    await wait_for_read_back(page)
    read_back = page.locator(".read-back")
    await expect(read_back.locator("li")).to_have_text(
        re.compile(r"ahu-3.*Assembly hall\s*Fan speed 50\s% → 55\s%")
    )
    await expect(read_back).to_contain_text(re.compile(r"Based on: ahu-1 Fan speed 50\s%"))
    await expect(read_back).to_contain_text("Enter confirms · Esc cancels")
    await expect(read_back).not_to_contain_text("approv")
    await page.keyboard.press("Escape")
    await expect(get_last_outcome(page)).to_have_text("Cancelled")
    assert system.received == []

    await send_message(page, system, PLANNED_ORDER, build_fan_call("ahu-3", 56))
    await wait_for_read_back(page)
    await page.keyboard.press("Enter")
    await expect(get_last_outcome(page)).to_have_text("Applied")
    await expect(read_back).to_have_count(0)
    assert system.received == [("ahu-3", 56)]


async def test_held_or_repeated_enter_does_not_confirm(system, open_page):
    page = await open_page(system, "ana", route="chat")
    system.model.turns.append(build_fan_call("ahu-3", 55))
    await page.locator(".chat input").fill(PLANNED_ORDER)
    await page.keyboard.down("Enter")
    await wait_for_read_back(page)
    await asyncio.sleep(INPUT_DELAY_S)
    # In one task of the page, so that the intervals do not depend on the machine's load.
    await page.locator(".chat input").evaluate(
        """field => {
          for (const repeat of [true, false, false])
            field.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", repeat, cancelable: true}));
        }"""
    )
    await page.locator(".chat input").fill("yes")
    await asyncio.sleep(INPUT_DELAY_S)
    await page.keyboard.down("Enter")  # Still held, so this is a repeat.
    await page.keyboard.up("Enter")
    await page.get_by_role("button", name="Cancel", exact=True).click()
    await expect(page.locator(".outcome")).to_have_text(["Cancelled"])
    assert system.received == []


async def test_typed_yes_shows_the_outcome_and_another_message_expires_the_read_back(system, open_page):
    page = await open_page(system, "ana", route="chat")
    await send_message(page, system, PLANNED_ORDER, build_fan_call("ahu-3", 55))
    await wait_for_read_back(page)
    await send_message(page, system, "What is the state of ahu-1?")
    await expect(page.locator(".command")).to_contain_text("Not confirmed, not sent. Another message came")
    await expect(page.locator(".read-back")).to_have_count(0)

    await send_message(page, system, PLANNED_ORDER, build_fan_call("ahu-3", 56))
    await wait_for_read_back(page)
    await send_message(page, system, "yes")
    await expect(page.locator(".answered")).to_have_count(4)
    await expect(get_last_outcome(page)).to_have_text("Applied")
    assert system.received == [("ahu-3", 56)]


async def test_approver_is_shown_a_request_only_after_confirmation(system, open_page):
    requester = await open_page(system, "olga", "operator", route="chat")
    approver = await open_page(system, "ana", route="approvals")
    await send_message(requester, system, PLANNED_ORDER, build_fan_call("ahu-1", 80))
    await requester.get_by_role("button", name="Cancel", exact=True).click()
    await expect(get_last_outcome(requester)).to_have_text("Cancelled")
    change = {"device_id": "ahu-2", "action": "set_fan_speed", "value": 80}
    temporary = ("propose_changes", {"changes": [change], "reason": "Asked for.", "duration": "1h"})
    await send_message(requester, system, PLANNED_ORDER, temporary)
    await wait_for_read_back(requester)
    await send_message(requester, system, PLANNED_ORDER, build_fan_call("ahu-3", 85))
    await expect(requester.locator(".read-back", has_text="ahu-3")).to_contain_text("waits for an approver")
    await expect(requester.locator(".outcome")).to_contain_text(["Cancelled", "Expired"])
    await expect(approver.locator(".queue a, .count")).to_have_count(0)
    await expect(requester.locator(".count")).to_have_count(0)

    await requester.get_by_role("button", name="Confirm", exact=True).click()
    await expect(get_last_outcome(requester)).to_have_text("Needs approval")
    await expect(approver.locator(".queue a > b")).to_have_text(["ahu-3"])
    await approver.get_by_role("button", name="Approve", exact=True).click()
    await expect(get_last_outcome(requester)).to_have_text("Applied")
    assert system.received == [("ahu-3", 85)]


async def test_model_text_is_labelled_and_follows_the_status_line(system, open_page):
    page = await open_page(system, "ana", route="chat")
    text = "Belts wear with <b>use</b>.\nThe model says: check them."
    await send_message(page, system, "Why do belts wear?", text)
    await expect(page.locator(".answered > *")).to_have_class(["reply-status", "model-text"])
    await expect(page.locator(".reply-status")).to_have_text("Nothing was changed.")
    await expect(page.locator(".model-text > *")).to_have_text(["The model says", text])


async def test_phone_in_spanish_confirms_a_long_timed_request_with_one_tap(tmp_path, mosquitto, open_page):
    devices = {f"ahu-{n}": {"kind": "ahu", "topic": f"t/{n}", "name": f"Unit {n}"} for n in range(10, 22)}
    changes = [{"device_id": device, "action": "set_fan_speed", "value": 80} for device in devices]
    call = ("propose_changes", {"changes": changes, "reason": "Calor.", "duration": "150m"})
    async with SystemHarness(tmp_path / "site", mosquitto, devices=devices) as system:
        page = await open_page(system, "ana", route="chat", **PHONE)
        await send_message(page, system, "Hace mucho calor en la nave", call)
        await expect(page.locator(".read-back h2")).to_have_text("¿Confirmas estos 12 cambios?")
        await expect(page.locator(".read-back li").first).to_contain_text("ahu-10 Unit 10")
        await expect(page.locator(".read-back .facts")).to_contain_text("Se revierte tras 2 h 30 min")
        await expect(page.locator(".read-back h2")).to_be_in_viewport()
        button = page.get_by_role("button", name="Confirmar y aprobar (12)")
        await expect(button).to_be_in_viewport(ratio=1)
        assert await page.locator("main").evaluate("main => main.scrollWidth") <= 360
        await button.tap()
        await expect(page.locator(".commands header")).to_contain_text("Aplicada: 12")
        assert sorted(system.received) == [(device, 80) for device in devices]


async def test_direct_order_works_while_a_planned_request_shows_progress(tmp_path, mosquitto, open_page):
    async with SystemHarness(tmp_path / "site", mosquitto, roles=ROLES_WITHOUT_AGENT) as system:
        page = await open_page(system, "ana", route="chat")
        async with system.simulate_model_loading():
            await send_message(page, system, PLANNED_ORDER)
            await expect(page.locator(".working")).to_contain_text(MODEL_PROGRESS.en)
            await send_message(page, system, "Set ahu-1 to 55")
            await expect(get_last_outcome(page)).to_have_text("Applied")
            system.model.turns.append(build_fan_call("ahu-3", 55))
        await page.get_by_role("button", name="Confirm", exact=True).click()
        await expect(page.locator(".outcome")).to_have_text(["Applied", "Applied"])
        assert system.received == [("ahu-1", 55), ("ahu-3", 55)]
