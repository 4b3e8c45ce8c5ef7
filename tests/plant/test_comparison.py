"""Which differences between two plant files need `handrail apply`."""

from pathlib import Path

import pytest
import yaml

from handrail.cli.init import read_example_plant
from handrail.plant.comparison import compare_plant_files
from handrail.plant.loader import ConfigFileError, parse_document, parse_plant

EXAMPLE = (Path(__file__).parents[1] / "support" / "plant.yaml").read_text(encoding="utf-8")
PLANT = """\
policy:
  shadow: true
console:
  notify: [{env: MAIL}, {env: CHAT}]
kinds:
  pump:
    aliases: [bomba, motor]
    points:
      running: {type: boolean}
      pressure: {type: number, unit: kPa}
      speed: {type: integer}
      mode: {type: enum, values: [normal, tripped, locked], alarm: [tripped]}
    actions:
      set_speed:
        sets: speed
        min: 0
        max: 100
        auto: {max_step: 10}
        require: running
    alarms:
      too_high: {point: pressure, above: 900}
  gauge:
    points:
      pressure: {type: number, unit: bar}
schedules:
  night: {cron: 0 22 * * *, run: [{device: pump-1, action: set_speed, value: 30}]}
devices:
  pump-1: {kind: pump, topic: water/1, require: {set_speed: pressure < 800}}
  pump-2: {kind: pump, topic: water/2}
history:
  keep: 400d
"""


def compare_sources(applied, saved):
    parse_plant(saved)
    return compare_plant_files(applied.encode(), saved.encode())


def compare_replacement(old, new):
    assert PLANT.count(old) == 1
    return compare_sources(PLANT, PLANT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("policy:\n  shadow: true\n", "", "removed: policy.shadow: true"),
        (", {env: CHAT}", "", "removed: console.notify: {env: CHAT}"),
        ("      running: {type: boolean}\n", "      running: {type: boolean, unit: x}\n", "unit changed: "),
        ("unit: kPa", "unit: bar", "unit changed: kinds.pump.points.pressure.unit: kPa → bar"),
        ("unit: bar", "unit: bar, wire: {scale: 10}", "unit changed: kinds.gauge.points.pressure.wire.scale"),
        (", unit: kPa", "", "unit changed: kinds.pump.points.pressure.unit: kPa"),
        ("        require: running\n", "", "removed: kinds.pump.actions.set_speed.require: running"),
        (
            "require: running",
            "require: running or speed > 0",
            "removed: kinds.pump.actions.set_speed.require",
        ),
        ("pressure < 800", "pressure < 8000", "removed: devices.pump-1.require.set_speed: pressure < 800"),
        ("alarm: [tripped]", "alarm: [locked]", "removed: kinds.pump.points.mode.alarm: tripped"),
        ("auto: {max_step: 10}", "auto: true", "removed: kinds.pump.actions.set_speed.auto.max_step: 10"),
        ("too_high:", "renamed:", "removed: kinds.pump.alarms.too_high"),
        ("above: 900}", "above: 900, enabled: false}", "alarm disabled: kinds.pump.alarms.too_high"),
        ("water/2}", "water/2, alarms: {too_high: off}}", "alarm disabled: devices.pump-2.alarms.too_high"),
        ("history:", "alarms: {offline: false}\nhistory:", "alarm disabled: alarms.offline"),
        ("  night:", "  evening:", "removed: schedules.night"),
        (
            "  pump-2: {kind: pump, topic: water/2}\n",
            "",
            "removed: devices.pump-2: {kind: pump, topic: water/2}",
        ),
        ("pump, topic: water/2", "gauge, topic: water/2", "removed: devices.pump-2.kind.alarms.too_high"),
        (
            "pump, topic: water/2",
            "gauge, topic: water/2",
            "unit changed: devices.pump-2.kind.points.pressure",
        ),
        ("keep: 400d", "keep: 399d", "retention shortened: history.keep: 400d → 399d"),
        ("history:\n  keep: 400d\n", "", "retention shortened: history.keep: 400d → 90 d (default)"),
    ],
)
def test_destructive_edit_needs_apply(old, new, expected):
    pending = [str(change) for change in compare_replacement(old, new) if change.needs_apply]
    assert any(line.startswith(expected) for line in pending), pending


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("shadow: true", "shadow: false"),
        ("max: 100", "max: 50"),
        ("above: 900", "above: 90"),
        ("keep: 400d", "keep: 9600h"),
        ("keep: 400d", "keep: 500d"),
        ("bomba, motor", "motor, bomba"),
        ("bomba, motor", "bomba, engine"),
        ("value: 30", "value: 35"),
        ("unit: bar", "unit: bar, wire: {field: p}"),
        ("{env: CHAT}", "{env: CHAT}, {env: PAGER}"),
        ("require: running", "require: [pressure < 900, running]"),
        ("auto: {max_step: 10}", "auto: false"),
        ("        min: 0\n", "        min: 0\n        rest: 1m\n"),
        ("history:", "  pump-3: {kind: pump, topic: water/3, alarms: {too_high: off}}\nhistory:"),
    ],
)
def test_non_destructive_edit_is_listed_and_needs_no_apply(old, new):
    changes = compare_replacement(old, new)
    assert changes
    assert [change for change in changes if change.needs_apply] == []


def test_adding_a_retention_below_the_default_needs_apply():
    changes = compare_sources("name: A\n", "name: A\nhistory: {keep: 7d}\n")
    assert [str(change) for change in changes] == ["retention shortened: history.keep: 90 d (default) → 7d"]


def test_reformatting_produces_no_changes():
    reformatted = "# A comment.\n" + yaml.safe_dump(yaml.safe_load(PLANT), sort_keys=True)
    assert compare_sources(PLANT, reformatted.replace("require: running", "require: [running]")) == ()


def test_moving_a_device_to_a_copy_of_its_kind_needs_no_apply():
    saved = (
        PLANT.replace("  pump:\n", "  pump: &pump\n")
        .replace("  gauge:\n", "  booster: {<<: *pump, aliases: []}\n  gauge:\n")
        .replace("pump, topic: water/2", "booster, topic: water/2")
    )
    assert [change.kind for change in compare_sources(PLANT, saved)] == ["added", "changed"]


LAST_VALUES = """\
name: A
history:
  keep: 400d
kinds:
  fan:
    points: {speed: {type: integer}}
    actions:
      set_speed:
        sets: speed
        min: 0
        max: 100
"""


def test_value_truncated_in_an_edited_file_needs_apply():
    edited = LAST_VALUES.replace("name: A", "name: B")
    assert [str(change) for change in compare_sources(LAST_VALUES, edited[:-2]) if change.needs_apply] == [
        "possibly truncated: kinds.fan.actions.set_speed.max: 100 → 10"
    ]
    assert not any(change.needs_apply for change in compare_sources(LAST_VALUES, edited[:-2] + "\n"))


def find_undetected_truncations(source, lengths):
    """Returns the count of valid truncations, and the lengths that change the plant without `apply`."""
    expected, valid_count, undetected, previous_document = parse_document(source), 0, [], None
    for length in lengths:
        try:
            document = parse_document(source[:length])
            if document == previous_document:  # Another byte of the same comment.
                continue
            previous_document = document
            parse_plant(source[:length])
        except ConfigFileError:
            continue
        valid_count += 1
        needs_apply = any(change.needs_apply for change in compare_plant_files(source, source[:length]))
        if not needs_apply and document != expected:
            undetected.append(length)
    return valid_count, undetected


@pytest.mark.parametrize(
    "source",
    [
        EXAMPLE.encode(),
        PLANT.encode(),
        LAST_VALUES.encode(),
        LAST_VALUES.encode("utf-16"),
        b"schedules:\n  report:\n    cron: 0 7 * * *\n    goal: |\n      First line.\n      Second line.\n",
    ],
    ids=["example", "retention last", "limit last", "UTF-16", "block scalar last"],
)
def test_truncation_at_every_byte_is_invalid_or_needs_apply(source):
    valid_count, undetected = find_undetected_truncations(source, range(len(source)))
    assert valid_count > 1
    assert undetected == []


def test_truncation_of_the_demo_plant_at_every_line_end_is_invalid_or_needs_apply():
    source = read_example_plant().encode()
    line_ends = [index for index, byte in enumerate(source, 1) if byte == ord("\n")]
    valid_count, undetected = find_undetected_truncations(source, line_ends)
    assert valid_count > 50
    assert undetected == []
