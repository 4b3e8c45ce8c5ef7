from tests.support.control_harness import ControlHarness, summarize_verdict


def exhaust_rate_limit(control_harness: ControlHarness, device):
    for value in (51, 52, 53, 54):
        control_harness.apply_command(device, value)
        control_harness.advance_time(10)


def test_device_rate_limit_persists_across_restart_until_window_ends(control_harness: ControlHarness):
    exhaust_rate_limit(control_harness, "ahu-1")
    control_harness.restart_control()
    assert (
        summarize_verdict(control_harness.propose_command("ahu-1", 55))
        == summarize_verdict(control_harness.propose_command("ahu-1", 90))
        == ("rejected", "rate")
    )
    control_harness.advance_time(559)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("rejected", "rate")
    control_harness.advance_time(1)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("auto",)


def test_queued_command_counts_toward_rate_limit(control_harness: ControlHarness):
    control_harness.apply_command("ahu-1", 51)
    control_harness.apply_command("ahu-1", 52)
    control_harness.propose_command("ahu-1", 53)
    control_harness.propose_command("ahu-1", 54)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("rejected", "rate")


def test_cooldown_rejects_command_until_elapsed(control_harness: ControlHarness):
    control_harness.apply_command("pump-1", False)
    control_harness.advance_time(60)
    control_harness.apply_command("pump-1", True)
    control_harness.advance_time(59)
    assert summarize_verdict(control_harness.propose_command("pump-1", False)) == ("rejected", "rest")
    control_harness.advance_time(1)
    assert summarize_verdict(control_harness.propose_command("pump-1", False)) == ("auto",)


def test_only_matching_undo_can_be_approved_over_rate_limit(control_harness: ControlHarness):
    exhaust_rate_limit(control_harness, "ahu-1")
    assert (
        summarize_verdict(control_harness.propose_command("ahu-1", 53))
        == summarize_verdict(control_harness.propose_command("ahu-1", 52, undo=True))
        == ("rejected", "rate")
    )
    undo = control_harness.propose_command("ahu-1", 53, undo=True)
    assert summarize_verdict(undo) == ("needs_approval", "rate")
    assert control_harness.ack_command(control_harness.decide_command(undo)).outcome == "applied"


def test_command_over_auto_rate_needs_approval(control_harness: ControlHarness):
    exhaust_rate_limit(control_harness, "ahu-1")
    exhaust_rate_limit(control_harness, "ahu-2")
    control_harness.restart_control()
    assert summarize_verdict(control_harness.propose_command("ahu-3", 55)) == ("needs_approval", "auto_rate")
    control_harness.advance_time(520)
    both = control_harness.submit_steps(
        control_harness.build_step("ahu-3", 55), control_harness.build_step("valve-1", False), dry_run=True
    )
    assert [summarize_verdict(command) for command in both] == [("needs_approval", "auto_rate")] * 2
    assert summarize_verdict(control_harness.propose_command("ahu-3", 55)) == ("auto",)


def test_max_pending_rejects_additional_approval(control_harness: ControlHarness):
    for device in ("ahu-1", "ahu-2", "ahu-3"):
        control_harness.propose_command(device, 80)
    control_harness.restart_control()
    assert summarize_verdict(control_harness.propose_command("boiler-1", 70)) == ("rejected", "max_pending")
    assert control_harness.propose_command("ahu-1", 85).outcome == "pending"
    assert summarize_verdict(control_harness.propose_command("valve-1", False)) == ("auto",)


def test_rate_limit_rejects_request_atomically(control_harness: ControlHarness):
    exhaust_rate_limit(control_harness, "ahu-1")
    commands = control_harness.submit_steps(
        control_harness.build_step("ahu-2", 55), control_harness.build_step("ahu-1", 55)
    )
    assert [summarize_verdict(command) for command in commands] == [
        ("rejected", "whole"),
        ("rejected", "rate"),
    ]


def test_rate_limit_rejects_request_atomically_with_duplicate_step(control_harness: ControlHarness):
    for value in (51, 52, 53):
        control_harness.apply_command("ahu-1", value)
    commands = control_harness.submit_steps(
        control_harness.build_step("ahu-2", 55),
        control_harness.build_step("ahu-1", 55),
        control_harness.build_step("ahu-1", 56),
    )
    assert ([command.decision for command in commands], control_harness.sent[3:]) == (["rejected"] * 3, [])


def test_rate_limit_blocks_approved_request_atomically(control_harness: ControlHarness):
    first, second = control_harness.submit_steps(
        control_harness.build_step("ahu-2", 80), control_harness.build_step("boiler-1", 70)
    )
    for _ in range(10):
        control_harness.ack_command(
            control_harness.decide_command(control_harness.propose_command("boiler-1", "remote", "set_mode")),
            "device_busy",
        )
    control_harness.publisher.sent.clear()
    assert (
        control_harness.decide_command(first).outcome,
        control_harness.reload_command(second).outcome,
        control_harness.sent,
    ) == (
        "blocked",
        "blocked",
        [],
    )


def test_multi_device_request_needs_one_approval(control_harness: ControlHarness):
    small, large, invalid = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 55),
        control_harness.build_step("ahu-2", 80),
        control_harness.build_step("ahu-3", 99),
    )
    assert ([c.outcome for c in (small, large, invalid)], control_harness.sent) == (
        ["pending", "pending", None],
        [],
    )
    control_harness.decide_command(small)
    assert control_harness.sent == [("ahu-1", 55), ("ahu-2", 80)]


def test_invalid_step_does_not_block_other_steps(control_harness: ControlHarness):
    control_harness.submit_steps(
        control_harness.build_step("ahu-3", 99), control_harness.build_step("ahu-1", 55)
    )
    assert control_harness.sent == [("ahu-1", 55)]
