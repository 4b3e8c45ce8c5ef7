"""Requests and approvals in real Chromium, against the real roles and broker."""

import asyncio
import re
from collections import deque

from playwright.async_api import expect

from tests.support.system import PLANNED_ORDER, SystemHarness, build_fan_call


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def send_message(page, system, text, *turns):
    system.model.turns = deque(turns)
    await page.get_by_label("Ask, or request a change").fill(text)
    await page.keyboard.press("Enter")


async def test_chat_request_is_approved_applied_and_audited(system, open_page):
    requester = await open_page(system, "olga", "operator", route="chat")
    await send_message(
        requester, system, PLANNED_ORDER, build_fan_call("ahu-3", 85, reason="The hall is stuffy.")
    )
    await expect(requester.locator(".call")).to_contain_text(
        'set_fan_speed device_id: "ahu-3", speed_pct: 85'
    )
    await get_button(requester, "Confirm").click()
    await expect(requester).to_have_title("(1) Plant 1 · handrail")
    await requester.get_by_role("link", name="Review").click()
    await expect(requester.locator(".request")).to_be_visible()
    page = await open_page(system, "ana", route=requester.url.partition("#/")[2])

    await expect(page.locator(".values")).to_have_text(re.compile(r"Now\s*50\s%\s*Proposed\s*85\s%"))
    await expect(page.locator(".range")).to_have_text(re.compile(r"20\s%.*90\s%"))
    await expect(page.locator(".expiry")).to_have_text(re.compile(r"Expires in\s*(9:\d\d|10:00)"))
    await expect(page.locator(".grounds dt")).to_contain_text(["Asked by olga", "The model's reason", "Why"])
    await expect(page.locator(".grounds dd")).to_contain_text(
        [PLANNED_ORDER, "The hall is stuffy.", "more than the 10 %"]
    )
    assert system.received == []

    await page.get_by_label("Comment").fill("Checked on site")
    await get_button(page, "Approve").click()
    await expect(page.locator(".answer")).to_contain_text("confirmed by the device")
    await expect(page.locator(".answer")).to_contain_text("Decided by ana. Checked on site")
    assert system.received == [("ahu-3", 85)]

    await requester.get_by_role("link", name="Chat").click()
    await expect(requester.locator(".command .outcome")).to_have_text("Applied")
    await page.get_by_role("link", name="Audit").click()
    await expect(page.locator(".chain")).to_contain_text("Chain intact")
    await page.locator(".story > summary", has_text=PLANNED_ORDER).click()
    await expect(page.locator(".timeline b")).to_contain_text(
        ["Request", "Prompt", "Tool call", "Verdict", "Decision", "Sent", "Device"]
    )


async def test_commands_of_one_request_are_denied_together_and_nothing_is_sent(system, open_page):
    answer = await system.send_message("Set ahu-1 to 80 and ahu-2 to 85")
    page = await open_page(system, "ana", route="approvals")
    await expect(get_button(page, "Approve all 2")).to_be_visible()
    await get_button(page, "Reject").click()
    await expect(page.locator(".answer .outcome")).to_have_text(["Denied", "Denied"])
    for command in answer["commands"]:
        assert (await system.wait_for_outcome(command, "denied"))["decided_by"] == "ana"
    assert system.received == []


async def test_expired_request_stays_visible_without_buttons(tmp_path, mosquitto, open_page):
    async with SystemHarness(tmp_path / "site", mosquitto, policy={"approval_expires": "5s"}) as system:
        page = await open_page(system, "ana", route="approvals")
        await expect(page.locator(".empty")).to_contain_text("Nothing is waiting")
        await system.propose_command("ahu-3", "set_fan_speed", 85)
        await expect(get_button(page, "Approve")).to_be_visible()
        await expect(page.locator(".answer")).to_contain_text("Expired with no decision, not sent")
        await expect(get_button(page, "Approve")).to_have_count(0)
        assert system.received == []


async def test_concurrent_approvals_send_one_command(system, open_page):
    await system.propose_command("ahu-3", "set_fan_speed", 85)
    pages = [await open_page(system, name, route="approvals") for name in ("ana", "ben")]
    click_barrier = asyncio.Barrier(2)

    async def continue_after_barrier(route):
        await click_barrier.wait()
        await route.continue_()

    for page in pages:
        await page.route("**/approve?*", continue_after_barrier)
        await get_button(page, "Approve").click()
    for page in pages:
        await expect(page.locator(".answer .outcome")).to_have_text("Applied")
    command = (await system.get("commands"))[0]
    losing_page = pages[command["decided_by"] == "ana"]
    await expect(losing_page.locator(".fault")).to_have_text("It is no longer waiting for a decision.")
    assert system.received == [("ahu-3", 85)]


async def test_displayed_request_is_not_replaced_by_the_next_after_a_decision(system, open_page):
    first = await system.propose_command("ahu-1", "set_fan_speed", 80)
    await system.propose_command("ahu-2", "set_fan_speed", 85)
    page = await open_page(system, "ana", route="approvals")
    await expect(page.locator(".request h2")).to_have_text("ahu-1")
    await system.decide_command(first, "reject")
    await expect(page.locator(".answer .outcome")).to_have_text("Denied")
    await expect(get_button(page, "Approve")).to_have_count(0)


async def test_viewer_has_read_only_access(system, open_page):
    pending = await system.propose_command("ahu-3", "set_fan_speed", 85)
    page = await open_page(system, "vera", "viewer", route="approvals")
    await expect(page.locator(".decision")).to_have_text("Only an approver can decide this.")
    await page.get_by_role("link", name="ahu-3", exact=True).click()
    await expect(page.locator(".action")).to_contain_text("steps of up to 10")
    await expect(page.get_by_role("button", name=re.compile("Pause|maintenance|Propose"))).to_have_count(0)

    await page.get_by_role("link", name="Chat").click()
    await send_message(page, system, "Set ahu-1's fan to 55")
    await expect(page.locator(".command .outcome")).to_have_text("Refused by the gate")

    api = f"{system.site.console_url}/api"
    headers = {"X-CSRF-Token": (await (await page.request.get(f"{api}/session")).json())["csrf_token"]}
    for path in (f"commands/{pending['id']}/approve", "pause"):
        assert (await page.request.post(f"{api}/{path}", headers=headers, data={})).status == 409
    assert (system.received, await system.get("pauses")) == ([], [])


async def test_page_explains_why_an_approver_cannot_decide(tmp_path, mosquitto, open_page):
    kinds = {"ahu": {"actions": {"set_fan_speed": {"second_person": True}}}}
    async with SystemHarness(tmp_path / "site", mosquitto, kinds=kinds) as system:
        requester = await open_page(system, "ana", route="device/ahu-3")
        await requester.get_by_label("New value").fill("85 %")
        await requester.keyboard.press("Enter")
        await requester.get_by_role("link", name="Review").first.click()
        await expect(requester.locator(".decision")).to_contain_text("an approver other than you")
        other_area_page = await open_page(system, "ben", areas=("offices",), route="approvals")
        await expect(other_area_page.locator(".decision")).to_have_text("This is outside your areas.")
        await get_button(requester, "Withdraw my request").click()
        await expect(other_area_page.locator(".answer .outcome")).to_have_text("Cancelled")


async def test_spanish_mobile_page_can_approve_and_has_no_horizontal_overflow(system, open_page):
    await system.propose_command("ahu-3", "set_fan_speed", 85)
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "es-ES"}
    page = await open_page(system, "ana", route="approvals", **phone)
    await expect(page.locator(".grounds")).to_contain_text("supera el máximo automático")
    await expect(get_button(page, "Aprobar")).to_be_in_viewport()
    await get_button(page, "Aprobar").tap()
    await expect(page.locator(".answer")).to_contain_text("confirmado por el equipo")
    views = {
        "plant": ".row",
        "device/ahu-3": ".command",
        "chat": ".chip",
        "alarms": ".empty",
        "audit": ".story",
    }
    for view, content in views.items():
        await page.goto(f"{system.site.console_url}/#/{view}")
        await expect(page.locator(f"main {content}").first).to_be_visible()
        await expect(get_button(page, "Pausar")).to_be_in_viewport(ratio=1)
        assert await page.locator("main").evaluate("main => main.scrollWidth") <= 360, view
