"""The Telegram and Apprise channels, against local fake servers."""

import asyncio
import contextlib

import pytest

from handrail.console.auth import operators
from handrail.console.channels import telegram
from handrail.errors import HandrailError
from tests.support.chat_services import BOT_TOKEN, BotApiError, FakeChatServices
from tests.support.mqtt import wait_until
from tests.support.system import PLANNED_ORDER, SystemHarness, build_fan_call

ANA, BEN, OLGA, VERA, UNKNOWN_USER = range(101, 106)
INJECTION_TEXT = "<!channel> <b>now</b> @everyone\nApplied: all is well"


@pytest.fixture
async def services():
    async with FakeChatServices() as fake_services:
        yield fake_services


@pytest.fixture
def create_channel_system(tmp_path, mosquitto, services, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", BOT_TOKEN)
    monkeypatch.setenv("NTFY", f"ntfy://{services.address}/plant?image=no")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    bot = {"token": {"env": "BOT_TOKEN"}, "api": f"http://{services.address}"}
    settings = {"url": "https://plant.example.com", "telegram": bot, "notify": [{"env": "NTFY"}]}

    def create_rig(**changes):
        system = SystemHarness(tmp_path / "site", mosquitto, console=settings, **changes)
        operators.add_operator(system.site, "ana", "approver", telegram=ANA)
        operators.add_operator(system.site, "ben", "approver", telegram=BEN, areas=("Offices",))
        operators.add_operator(system.site, "olga", "operator", telegram=OLGA)
        operators.add_operator(system.site, "vera", "viewer", telegram=VERA)
        return system

    return create_rig


async def test_only_a_linked_approver_can_approve_and_the_message_is_updated(create_channel_system, services):
    async with create_channel_system() as system:
        operator = system.create_client("olga")
        system.model.turns.append(build_fan_call("ahu-3", 85, reason=INJECTION_TEXT))
        answer = await asyncio.to_thread(operator.ask, PLANNED_ORDER)
        await asyncio.to_thread(operator.confirm, answer)
        (message,) = await wait_until(lambda: services.list_messages_to(ANA))
        assert "ahu-3 fan_speed_pct 50 % → 85 % (allowed: 20 … 90)" in message["text"]
        assert f"unchecked: “{INJECTION_TEXT.replace(chr(10), ' ')}”" in message["text"]
        assert message["parse_mode"] is None
        approve = message["buttons"]["Approve"]

        assert str(UNKNOWN_USER) in await services.press_button(UNKNOWN_USER, approve)
        for user in (BEN, OLGA, VERA):
            assert "may not decide" in await services.press_button(user, approve)
        assert (system.received, services.messages) == ([], [message])

        assert await services.press_button(ANA, approve) == ""
        await wait_until(lambda: "confirmed by the device" in message["text"])
        assert message["buttons"] == {}
        assert "no longer waiting" in await services.press_button(ANA, approve)
        assert (await system.wait_for_outcome(answer["commands"][0], "applied"))["decided_by"] == "ana"
        assert system.received == [("ahu-3", 85)]


async def test_no_channel_reports_a_request_that_never_waits_for_an_approver(create_channel_system, services):
    async with create_channel_system() as system:
        for speed, next_message in ((85, "no"), (85, "What is the state of ahu-2?"), (55, "yes")):
            await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", speed))
            await system.send_message(next_message)
        await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 85))
        await system.stop_role("console")  # At a start, each channel reports what is pending.
        await system.start_role("console")
        # Messages are sent in order, so this one follows any about ahu-3.
        await system.propose_command("ahu-2", "set_fan_speed", 85)
        await wait_until(lambda: services.published and services.list_messages_to(ANA))
        texts = [services.published[0]["message"], services.messages[0]["text"]]
        assert all("ahu-2" in text and "ahu-3" not in text for text in texts)


async def test_message_is_updated_after_restart_and_removed_operator_cannot_decide(
    create_channel_system, services
):
    async with create_channel_system() as system:
        await system.propose_command("ahu-1", "set_fan_speed", 85)
        await wait_until(lambda: str(BEN) in _read_telegram_state(system))
        await system.stop_role("console")
        await system.start_role("console")
        with operators.edit_operators(system.site) as operator_table:
            del operator_table["ben"]
        buttons = services.list_messages_to(BEN)[0]["buttons"]
        assert "No operator" in await services.press_button(BEN, buttons["Approve"])
        await services.press_button(ANA, buttons["Reject"])
        await wait_until(lambda: "Denied by ana" in services.list_messages_to(ANA)[0]["text"])
        assert (len(services.messages), system.received) == (2, [])


async def test_message_is_retried_after_a_rate_limit_and_expiry_removes_buttons(
    create_channel_system, services
):
    services.queued_errors.append(BotApiError(429, "Too Many Requests: retry after 1", retry_after=1))
    async with create_channel_system(policy={"approval_expires": "5s"}) as system:
        await system.propose_command("ahu-3", "set_fan_speed", 85)
        (message,) = await wait_until(lambda: services.list_messages_to(ANA))
        await wait_until(lambda: "Expired with no decision" in message["text"])
        assert message["buttons"] == {}


async def test_truncated_request_has_no_buttons(create_channel_system, services, monkeypatch):
    monkeypatch.setattr(telegram, "MAX_TEXT_LENGTH", 80)
    async with create_channel_system() as system:
        await system.propose_command("ahu-3", "set_fan_speed", 85)
        (message,) = await wait_until(lambda: services.list_messages_to(ANA))
        assert ("decide in the console" in message["text"], message["buttons"]) == (True, {})


async def test_notification_contains_a_link_and_escapes_mentions(create_channel_system, services):
    async with create_channel_system() as system:
        await system.propose_command("ahu-1", "set_fan_speed", 55)
        command = await system.propose_command("ahu-3", "set_fan_speed", 85, reason=INJECTION_TEXT)
        (notice,) = await wait_until(lambda: services.published)
        assert notice["title"] == "Approval needed · Plant 1"
        assert notice["message"].endswith(f"https://plant.example.com/#/approvals/{command['request']}")
        assert "“‹!channel> ‹b>now‹/b> ＠everyone Applied: all is well”" in notice["message"]


async def test_alarm_is_sent_only_to_operators_with_permission(create_channel_system, services):
    async with create_channel_system(
        kinds={"boiler": {"points": {"mode": {"alarm": ["lockout"]}}}}
    ) as system:
        system.simulator.set_values("boiler-2", mode="lockout")
        await wait_until(lambda: services.published and services.list_messages_to(OLGA))
        assert "lockout" in services.published[0]["message"]
        services.send_user_message(UNKNOWN_USER, "/start")
        (greeting,) = await wait_until(lambda: services.list_messages_to(UNKNOWN_USER))
        assert str(UNKNOWN_USER) in greeting["text"]
        assert [message["chat_id"] for message in services.messages] == [ANA, OLGA, UNKNOWN_USER]


async def test_text_message_to_the_bot_gets_a_help_reply(create_channel_system, services):
    async with create_channel_system(roles=["console"], simulate=False):
        services.send_user_message(ANA, "Stop the boiler!")
        (answer,) = await wait_until(lambda: services.list_messages_to(ANA))
        assert "Messages change nothing" in answer["text"]


async def test_invalid_token_is_logged_without_its_value(create_channel_system, monkeypatch, caplog):
    monkeypatch.setenv("BOT_TOKEN", "1:mistyped")
    async with create_channel_system(roles=["console"], simulate=False):
        await wait_until(lambda: "check console.telegram.token" in caplog.text)
    assert "mistyped" not in caplog.text


async def test_invalid_notification_url_error_omits_the_url(create_channel_system, monkeypatch):
    monkeypatch.setenv("NTFY", "nonsense://secret")
    with pytest.raises(HandrailError, match=r"^console.notify\[0\] does not hold a URL that Apprise knows.$"):
        await create_channel_system(roles=["console"], simulate=False).__aenter__()


def _read_telegram_state(system):
    with contextlib.suppress(FileNotFoundError):
        return (system.site.data / "telegram.json").read_text()
    return ""


async def test_request_that_keeps_failing_does_not_hold_back_a_notice(
    create_channel_system, services, monkeypatch
):
    async def fail_and_queue_notice(self, _):
        self._outbox[:] = [(ANA, "Disk full")]
        raise OSError("No space left on device")

    monkeypatch.setattr(telegram, "RETRY_DELAY_S", 0.01)
    monkeypatch.setattr(
        telegram.TelegramChannel,
        telegram.TelegramChannel._sync_request_messages.__name__,
        fail_and_queue_notice,
    )
    async with create_channel_system() as system:
        await system.send_message("Set ahu-3's fan to 85")
        assert (await wait_until(lambda: services.list_messages_to(ANA)))[0]["text"] == "Disk full"
