import time

import httpx
import pytest
from argon2 import PasswordHasher
from playwright.async_api import expect

from handrail.console.auth import operators, sessions
from tests.support.browser import launch_chromium
from tests.support.system import SystemHarness

TIMEOUT_MS = 30_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(autouse=True)
def fast_password_hasher(monkeypatch):
    monkeypatch.setattr(operators, "_hasher", PasswordHasher(time_cost=1, memory_cost=64, parallelism=1))


@pytest.fixture
async def console(tmp_path, mosquitto):
    """Only the console role, for authentication tests."""
    settings = {"url": "https://plant.example.com", "hosts": ["console.lan"]}
    async with SystemHarness(
        tmp_path / "site", mosquitto, roles=["console"], simulate=False, console=settings
    ) as system:
        yield system


@pytest.fixture
async def anonymous_client(console):
    async with httpx.AsyncClient(base_url=console.site.console_url, trust_env=False) as client:
        yield client


@pytest.fixture
def webgl():
    return False


@pytest.fixture
async def open_page(webgl):
    """`await open_page(system, name, role, route="chat")` returns a page in a new browser context.

    Any script error or content security policy violation fails the test.
    """
    errors = []

    async def create_page(system, name=None, role="approver", *, route="", areas=(), **browser_options):
        context = await browser.new_context(**{"locale": "en-GB", **browser_options})
        context.set_default_timeout(TIMEOUT_MS)
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and errors.append(message.text),
        )
        if name:
            operators.add_operator(system.site, name, role, areas=areas)
            link = sessions.create_sign_in_link(system.site, name, time.time())
            await page.goto(link)
            await expect(page.locator(".live:not(.lost)")).to_be_attached()
        await page.goto(f"{system.site.console_url}/#/{route}")
        return page

    async with launch_chromium(webgl=webgl) as browser:
        yield create_page
    assert errors == []
