import json

from handrail.fleet.fleet import Fleet
from tests.support.control_harness import NOON, PLANT, ControlHarness, build_gate, summarize_verdict


def set_clock_back(control_harness: ControlHarness, seconds):
    control_harness.now -= seconds
    control_harness.cache = type(control_harness.cache)(control_harness.plant)
    control_harness.report_state("ahu-1", fan_speed_pct=50)


def test_report_after_backward_step_replaces_reading():
    now = NOON
    fleet = Fleet(build_gate(PLANT).plant, lambda: now)
    fleet.handle_messages([("p/boiler-1/state", json.dumps({"mode": "remote"}).encode(), False)])
    now -= 10
    fleet.handle_messages([("p/boiler-1/state", json.dumps({"mode": "lockout"}).encode(), False)])
    now += 20
    reading = fleet.read_point("boiler-1", "mode")
    assert (reading.value, reading.age_s, reading.quality) == ("lockout", 20, "good")


def test_commands_after_backward_step_count_toward_rate_limit():
    control_harness = ControlHarness()
    control_harness.apply_command("ahu-1", 50)
    set_clock_back(control_harness, 7200)
    for value in (51, 52, 53, 54, 55):
        command = control_harness.propose_command("ahu-1", value)
        control_harness.ack_command(command)
    assert summarize_verdict(command) == ("rejected", "rate")


def test_restart_after_backward_step_preserves_command_order():
    control_harness = ControlHarness()
    control_harness.apply_command("ahu-1", 50)
    set_clock_back(control_harness, 60)
    control_harness.propose_command("ahu-1", 55)
    control_harness.advance_time(6)
    control_harness.restart_control()
    assert summarize_verdict(control_harness.propose_command("ahu-1", 52)) == (
        "needs_approval",
        "last_unconfirmed",
    )


def test_broker_refusal_does_not_hide_unconfirmed_command():
    control_harness = ControlHarness()
    control_harness.propose_command("ahu-1", 55)
    control_harness.advance_time(6)
    refused = control_harness.decide_command(control_harness.propose_command("ahu-1", 54))
    control_harness.publisher.failures[refused.id]("not authorised")
    assert summarize_verdict(control_harness.propose_command("ahu-1", 52)) == (
        "needs_approval",
        "last_unconfirmed",
    )
