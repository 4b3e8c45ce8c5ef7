"""The console announces each missed alarm once, and a blocked database query delays no failure notice."""

import asyncio
import contextlib
import threading
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import asdict, replace
from sqlalchemy.exc import OperationalError

from handrail.cli.init import create_missing_files
from handrail.console import failure_reporter, ledger_poller
from handrail.console.channels import missed_alarms
from handrail.domain.alarms import Alarm, AlarmEvent, AlarmState
from handrail.i18n.text import LocalizedText
from handrail.messaging.bus import MessageBus
from handrail.messaging.failure_detector import FailureDetector
from handrail.messaging.heartbeats import HeartbeatMonitor
from handrail.messaging.messages import AlarmNotification, RunReport
from handrail.plant.site import Site
from handrail.plant.system_alarms import DISK
from tests.support.clocks import SimulatedClocks
from tests.support.mqtt import wait_until
from tests.support.system import build_example_yaml

TEXT = LocalizedText("Failed.", "Falló.")
CLEARED_FIELDS = {"state": AlarmState.CLEARED, "is_condition_active": False}


@contextlib.asynccontextmanager
async def run_in_background(coroutine):
    task = asyncio.create_task(coroutine)
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


class BlockingQuery:
    """Blocks until `release_event` is set, and then fails as an unreachable database does."""

    def __init__(self):
        self.start_event, self.release_event, self.has_ended = threading.Event(), threading.Event(), False

    def __call__(self):
        self.start_event.set()
        self.release_event.wait(5)
        self.has_ended = True
        raise OperationalError("SELECT", None, TimeoutError())


class ConsoleHarness:
    def __init__(self, site):
        self.clocks, self.stored_alarms, self.announced, self.failure_notices = SimulatedClocks(), [], [], []
        self.failures = {}
        self.bus = MessageBus(site, "console", self.clocks.get_wall_time, self.clocks.get_monotonic_time)
        self.store = SimpleNamespace(
            list_open_alarms=lambda: self.stored_alarms,
            list_open_alarms_without_device=lambda: self.stored_alarms,
            list_alarms=lambda _, since, **__: [a for a in self.stored_alarms if a.raised_at >= since],
        )
        self.reporter = failure_reporter.FailureReporter(self.bus, HeartbeatMonitor(self.bus), self.store)
        self.reporter.on_failure.append(self.failure_notices.append)
        self.notifier = missed_alarms.MissedAlarmNotifier(
            self.bus, self.store, self.reporter, self.announced.append
        )

    def store_alarm(self, name, **fields):
        now = self.clocks.get_wall_time()
        alarm = Alarm(
            id="a1",
            name=name,
            device=None,
            state=AlarmState.ACTIVE,
            priority="high",
            text=TEXT,
            raised_at=now,
            changed_at=now,
        )
        self.stored_alarms = [replace(alarm, **fields)]

    def publish_alarm(self, event):
        self.notifier.handle_notification(AlarmNotification(event=event, **asdict(self.stored_alarms[0])))

    def set_failures(self, failures):
        self.failures = failures
        self.clocks.advance_time(10)
        self.reporter.report_changes()

    async def reconnect(self):
        """Returns the episodes announced so far, once the replay has completed."""
        self.notifier._handle_connection_change(False)
        self.notifier._handle_connection_change(True)
        async with run_in_background(self.notifier.run()):
            await wait_until(lambda: self.notifier._missed_since is None)
        return [alarm.episode for alarm in self.announced]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    create_missing_files(site, build_example_yaml())
    return site


@pytest.fixture
def console(site, monkeypatch):
    harness = ConsoleHarness(site)
    monkeypatch.setattr(missed_alarms, "RECONNECT_DELAY_S", 0)
    monkeypatch.setattr(FailureDetector, "detect_failures", lambda _: harness.failures)
    return harness


async def test_later_episode_raised_while_disconnected_is_announced(console):
    console.store_alarm("too_warm", device="ahu-1")
    console.publish_alarm(AlarmEvent.RAISED)
    assert await console.reconnect() == [1]
    console.store_alarm("too_warm", device="ahu-1", episode=2)
    assert await console.reconnect() == [1, 2]
    assert await console.reconnect() == [1, 2]


async def test_debounced_alarm_is_announced_only_by_its_live_notification(console):
    console.store_alarm("too_warm", device="ahu-1", announced=False)
    assert await console.reconnect() == []


@pytest.mark.parametrize("is_notification_received", [False, True])
async def test_schedule_failure_with_missed_run_report_is_announced_once(console, is_notification_received):
    console.store_alarm("schedule_failed")
    if is_notification_received:
        console.publish_alarm(AlarmEvent.RAISED)
    assert await console.reconnect() == [1]


async def test_run_report_replaces_only_the_notification_of_its_episode(console):
    report = RunReport(schedule="night", due=0, outcome="missed", text="", alarm_episode=("a1", 1))
    console.notifier.record_run_report(msgspec.json.decode(msgspec.json.encode(report), type=RunReport))
    console.store_alarm("schedule_failed")
    console.publish_alarm(AlarmEvent.RAISED)
    console.publish_alarm(AlarmEvent.CLEARED)
    assert await console.reconnect() == []
    console.store_alarm("schedule_failed", episode=2)
    assert await console.reconnect() == [2]


async def test_cleared_system_alarm_is_announced_unless_it_was_reported(console):
    console.store_alarm(DISK, **CLEARED_FIELDS)
    console.set_failures({DISK: TEXT})
    console.set_failures({})
    assert (await console.reconnect(), console.failure_notices) == ([], [TEXT])
    console.clocks.advance_time(60)
    console.store_alarm(DISK, episode=2, **CLEARED_FIELDS)
    assert await console.reconnect() == [2]


@pytest.mark.parametrize(("is_reported", "expected_count"), [(False, 1), (True, 0)])
async def test_missed_system_alarm_that_clears_after_the_replay(console, is_reported, expected_count):
    console.store_alarm(DISK)
    assert await console.reconnect() == []
    console.set_failures({DISK: TEXT} if is_reported else {})
    console.stored_alarms = [replace(console.stored_alarms[0], **CLEARED_FIELDS)]
    console.publish_alarm(AlarmEvent.CLEARED)
    assert len(console.announced) == expected_count


async def test_failure_is_reported_while_a_database_query_blocks(console, monkeypatch):
    monkeypatch.setattr(failure_reporter, "SHELVING_REFRESH_INTERVAL_S", 0)
    console.store.list_open_alarms = console.store.list_open_alarms_without_device = query = BlockingQuery()
    async with run_in_background(console.reporter.run()):
        assert await asyncio.to_thread(query.start_event.wait, 5)
        console.set_failures({DISK: TEXT})
        assert (console.failure_notices, query.has_ended) == ([TEXT], False)
        query.release_event.set()


async def test_cached_shelving_survives_a_database_failure_and_expires(console):
    console.store_alarm(DISK, state=AlarmState.SHELVED, shelved_until=console.clocks.get_wall_time() + 25)
    await console.reporter.refresh_shelving()
    console.store.list_open_alarms_without_device = query = BlockingQuery()
    query.release_event.set()
    await console.reporter.refresh_shelving()
    console.set_failures({DISK: TEXT})
    console.set_failures({})
    assert console.failure_notices == []
    console.set_failures({DISK: TEXT})
    assert console.failure_notices == [TEXT]


async def test_ledger_poll_does_not_block_the_event_loop(console, monkeypatch):
    monkeypatch.setattr(ledger_poller, "POLL_INTERVAL_S", 0)
    ledger = SimpleNamespace(get_head=lambda: (0, ""), list_pauses=list)
    poller = ledger_poller.LedgerPoller(
        SimpleNamespace(ledger=ledger, bus=console.bus, heartbeat_monitor=HeartbeatMonitor(console.bus))
    )
    ledger.get_head = query = BlockingQuery()
    async with run_in_background(poller.run()):
        assert await asyncio.to_thread(query.start_event.wait, 5)
        assert not query.has_ended
        query.release_event.set()
