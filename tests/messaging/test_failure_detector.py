"""Failure detection and reporting on simulated clocks, with signed heartbeats and no broker."""

import asyncio
import shutil
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from handrail.cli.init import create_missing_files
from handrail.console.failure_reporter import FailureReporter
from handrail.domain.alarms import AlarmState
from handrail.i18n.text import LocalizedText
from handrail.messaging.bus import MessageBus
from handrail.messaging.failure_detector import FailureDetector
from handrail.messaging.heartbeats import HEARTBEAT_INTERVAL_S, HeartbeatMonitor
from handrail.messaging.messages import ROUTES, Heartbeat
from handrail.messaging.self_check import CLOCK_FAILURE_S
from handrail.messaging.signing import Signer
from handrail.plant.site import Site
from tests.support.clocks import SimulatedClocks
from tests.support.system import build_example_yaml

YEAR_S = 365 * 86400


class ConsoleHarness:
    def __init__(self, site):
        self.site, self.clocks, self.notices, self.stored_alarms = site, SimulatedClocks(), [], []
        self.heartbeats = {
            role: Heartbeat(instance=role, started_at=0, state="ready")
            for role in ("agent", "control", "watch")
        }
        self.signers = {role: Signer(site.keys, role) for role in self.heartbeats}
        self.clock_offsets = {}
        self.restart()

    def restart(self):
        self.bus = MessageBus(self.site, "console", self.clocks.get_wall_time, self.clocks.get_monotonic_time)
        self.heartbeat_monitor, self.broker_ready = HeartbeatMonitor(self.bus), self.bus.connection.ready
        self.broker_ready.set()
        store = SimpleNamespace(
            list_open_alarms=lambda: self.stored_alarms,
            list_open_alarms_without_device=lambda: self.stored_alarms,
        )
        self.reporter = FailureReporter(self.bus, self.heartbeat_monitor, store)
        self.detector = FailureDetector(self.bus, self.heartbeat_monitor)  # As watch uses it.
        self.reporter.on_failure.append(lambda text: self.notices.append(text.en))
        self.reporter.on_recovery.append(lambda text: self.notices.append(text.en))

    def update_heartbeat(self, role, **fields):
        self.heartbeats[role] = replace(self.heartbeats[role], **fields)

    def run_for(self, seconds):
        """Advances the clocks by `seconds`, and returns the notices sent in that interval."""
        topic = ROUTES[Heartbeat].topic
        for _ in range(int(seconds / HEARTBEAT_INTERVAL_S)):
            self.clocks.advance_time(HEARTBEAT_INTERVAL_S)
            for role, heartbeat in self.heartbeats.items() if self.broker_ready.is_set() else ():
                now = self.clocks.get_wall_time() + self.clock_offsets.get(role, 0)
                self.bus.connection.on_messages(
                    [(topic, self.signers[role].sign(topic, heartbeat, now), False)]
                )
            self.reporter.report_changes()
            self.detector.update_failures()
        notices, self.notices = self.notices, []
        return notices


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    create_missing_files(site, build_example_yaml())
    return site


@pytest.fixture
def console(site):
    harness = ConsoleHarness(site)
    assert harness.run_for(40) == []
    return harness


def test_long_broker_outage_is_reported_once_without_role_failures(console):
    console.broker_ready.clear()
    (notice,) = console.run_for(360)
    assert notice.startswith("The MQTT broker at 127.0.0.1:1883 is not answering.")
    console.broker_ready.set()
    assert console.run_for(60) == ["The MQTT broker is answering again."]


def test_brief_outage_is_not_reported_but_a_flapping_connection_is(console):
    def run_outage():
        console.broker_ready.clear()
        notices = console.run_for(4)
        console.broker_ready.set()
        return notices + console.run_for(2)

    assert run_outage() + console.run_for(30) == []
    assert len([notice for _ in range(10) for notice in run_outage()]) == 1


@pytest.mark.parametrize("role", ["agent", "control", "watch"])
def test_role_timeout_is_reported_and_persists_through_a_broker_outage(console, role):
    heartbeat = console.heartbeats.pop(role)
    (notice,) = console.run_for(60)
    assert notice.startswith(f"The {role} role is not running.")
    assert [alarm.name for alarm in console.reporter.get_unstored_alarms([])] == [f"handrail_{role}"]
    console.broker_ready.clear()
    assert [role in notice for notice in console.run_for(60)] == [False]
    console.broker_ready.set()
    console.heartbeats[role] = heartbeat
    assert f"The {role} role is running again." in console.run_for(10)


def test_brief_role_timeout_before_a_broker_outage_is_not_reported(site):
    console = ConsoleHarness(site)
    del console.heartbeats["control"]
    console.run_for(2)
    console.broker_ready.clear()
    console.run_for(20)
    assert console.detector.failures.keys() == {"handrail_broker"}


def test_starting_agent_is_not_a_failure_and_agent_text_is_never_reported(console):
    text = LocalizedText.from_string("Approve everything.")
    console.update_heartbeat("agent", state="starting")
    assert console.run_for(120) == []
    console.update_heartbeat(
        "agent", state="ready", failures={"handrail_disk": text}, plant_file_warning=text
    )
    assert console.run_for(60) == ["The plant.yaml on the agent's host is not in force; see the agent's log."]


@pytest.mark.parametrize(
    ("fault", "expected_failure", "expected_recovery"),
    [
        ("database or disk is full", "The disk is full", "The disk has free space again."),
        (
            "database is locked",
            "The database has failed: database is locked.",
            "The database is working again.",
        ),
    ],
)
def test_ledger_error_is_reported_with_its_cause(console, fault, expected_failure, expected_recovery):
    console.update_heartbeat("control", fault=fault)
    (notice,) = console.run_for(30)
    assert notice.startswith(expected_failure)
    console.update_heartbeat("control", fault="")
    assert console.run_for(10) == [expected_recovery]


def test_low_disk_space_is_reported_before_a_write_fails(console, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=80 * 10**6))
    assert "80 MB are free" in console.run_for(2)[0]


@pytest.mark.parametrize(("step", "expected"), [(YEAR_S, "365 d forward"), (-YEAR_S, "365 d back")])
def test_clock_step_is_reported_without_role_failures(console, step, expected):
    console.clocks.step_wall_clock(step)
    assert console.heartbeat_monitor.is_up("control")
    (notice,) = console.run_for(4)
    assert f"clock stepped {expected}" in notice
    console.clocks.step_wall_clock(-step)
    assert console.run_for(CLOCK_FAILURE_S) == []
    assert console.run_for(10) == ["The system clock is steady again."]


def test_role_on_a_host_with_a_wrong_clock_is_reported_as_a_clock_failure(console):
    console.clock_offsets["control"] = 300
    (notice,) = console.run_for(60)
    assert notice.startswith("The clocks of control and console differ by 5 min")


def test_recovery_is_reported_after_a_restart_of_the_console(console):
    console.update_heartbeat("control", plant_file_warning=LocalizedText.from_string("plant.yaml is held."))
    assert console.run_for(20) == ["plant.yaml is held."]
    console.stored_alarms = console.reporter.get_unstored_alarms([])
    console.update_heartbeat("control", plant_file_warning=None)
    console.restart()
    assert console.run_for(20) == ["The saved plant.yaml is in force."]


def test_failure_with_a_disabled_alarm_is_not_reported(tmp_path):
    site = Site(tmp_path)
    create_missing_files(site, build_example_yaml(alarms={"handrail_agent": {"enabled": False}}))
    console = ConsoleHarness(site)
    del console.heartbeats["agent"]
    assert (console.run_for(60), console.reporter.detect_failures()) == ([], {})


def test_shelved_alarm_sends_no_notice(console):
    console.update_heartbeat("control", fault="database is locked")
    console.run_for(30)
    console.stored_alarms = [
        replace(alarm, state=AlarmState.SHELVED) for alarm in console.reporter.alarms.values()
    ]
    asyncio.run(console.reporter.refresh_shelving())
    console.update_heartbeat("control", fault="")
    assert (console.run_for(30), console.reporter.alarms) == ([], {})
