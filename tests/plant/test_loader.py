import pytest

from handrail.plant.expressions import Expression, ReadingUnavailableError
from handrail.plant.loader import ConfigFileError, parse_plant
from handrail.plant.readings import MISSING_READING, Quality, Reading
from tests.support.system import EXAMPLE_PLANT_PATH

EXAMPLE_SOURCE = EXAMPLE_PLANT_PATH.read_text(encoding="utf-8")


def test_example_plant_loads_with_expected_values():
    plant = parse_plant(EXAMPLE_SOURCE)
    action = plant.get_action("ahu-3", "set_fan_speed")
    assert (action.min, action.max, action.auto.drift_limit.amount, action.auto.drift_limit.per) == (
        20,
        90,
        10,
        3600,
    )
    assert (plant.is_critical("smoke-damper-1"), plant.get_stale_timeout("ahu-1", "note")) == (True, 300)


@pytest.mark.parametrize(
    ("old", "new", "expected_error"),
    [
        ("max_step: 10", "max_stp: 10", "did you mean 'max_step'"),
        ("safety_critical: true", "Safety_Critical: true", "did you mean 'safety_critical'"),
        ("auto: {max_step: 10}", "auto: {}", "empty auto block"),
        ("auto: {max_step: 10}", "auto: {max_step: }", "has no value"),
        ("auto: {max_step: 10}", "auto: {hours: 07:00-19:00}", "max_step"),
        ("safety_critical: true", "safety_critical:", "has no value"),
        ('require: ["pump_running", "mode == \'remote\'"]', "require:", "has no value"),
        ("use: local", "use: ollama", "<provider>:<model>"),
        ("  use: local", "\tuse: local", "not tabs"),
        ("min: 20", "min: 2o", "valid number"),
        ("min: 20", "min: 95", "above max"),
        ("max: 90", "max: .inf", "number"),
        ("max: 90", "max: inf", "finite"),
        ("stale_after: 5m", "stale_after: 5", "not a duration"),
        ("Europe/Madrid", "Madrid", "not a time zone"),
        ("sets: fan_speed_pct", "sets: fan", "no point 'fan'"),
        ("sets: fan_speed_pct", "sets: note", "text point"),
        ("mode == 'remote'", "mode != 'lockot'", "can never be 'lockot'"),
        ("mode == 'remote'", "mode = 'remote'", "cannot read"),
        ("mode == 'remote'", "device('tank-9').level > 1", "no device 'tank-9'"),
        ("mode == 'remote'", "mode.__class__", "write device('id').point"),
        ("mode == 'remote'", "open('x')", "write device('id').point"),
        ("mode == 'remote'", "9**9**9 > 1", "may use only"),
        ("ahu-2: {kind: ahu", "ahu-1: {kind: ahu", "given twice"),
        ("ahu-2: {kind: ahu", "ahu-2: {kind: uta", "no kind 'uta'"),
        ("hvac/ahu-2", "hvac/ahu-1", "ahu-1 already has this topic"),
        ("plant1/hvac/ahu-2", "plant1/+/ahu-2", "not a plain topic"),
        ("plant1/hvac/ahu-2", "agent/approvals", "handrail's own"),
        ("mqtt://127", "mqtt://me:secret@127", "broker.logins"),
        ("  use: local", "\tuse: local", "cannot start any token"),
    ],
)
def test_validation_error_reports_file_line_and_reason(old, new, expected_error):
    line = EXAMPLE_SOURCE[: EXAMPLE_SOURCE.index(old)].count("\n") + 1
    with pytest.raises(ConfigFileError) as raised:
        parse_plant(EXAMPLE_SOURCE.replace(old, new, 1), "site/plant.yaml")
    assert str(raised.value).startswith(f"site/plant.yaml:{line}: ")
    assert expected_error in str(raised.value)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE_SOURCE.replace("\n", "\r\n").encode(),
        EXAMPLE_SOURCE.encode("utf-8-sig"),
        EXAMPLE_SOURCE.encode("utf-16"),
        "---\n\n" + EXAMPLE_SOURCE + "\n\n",
        EXAMPLE_SOURCE.replace("true", "Yes")
        .replace("5m ", "5 min ")
        .replace("type: integer", "type: Integer"),
        EXAMPLE_SOURCE.replace("min: 20", 'min: "20"').replace("[caldera]", "caldera"),
    ],
)
def test_encoding_and_formatting_variants_parse_to_same_plant(saved):
    assert parse_plant(saved).model_dump() == parse_plant(EXAMPLE_SOURCE).model_dump()


def test_yaml_boolean_literals_are_kept_as_strings():
    plant = parse_plant("kinds: {lamp: {points: {on: {type: enum, values: [on, off, no, 010]}}}}")
    assert plant.kinds["lamp"].points["on"].values == ("on", "off", "no", "010")


def test_kinds_can_share_settings_by_merge_keys():
    plant = parse_plant("kinds: {a: &a {points: {p: {type: number}}, aliases: x}, b: {<<: *a, aliases: y}}")
    assert (list(plant.kinds["b"].points), plant.kinds["b"].aliases) == (["p"], ("y",))


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("", "empty"),
        ("name: " + "[" * 100_000, "nest"),
        ("name: " + "[" * 40 + "]" * 40, "nested deeper than 32"),
        ("name: &a [*a]", "expand past"),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(25)),
            "expand past",
        ),
        ("name: Almacén".encode("latin-1"), "UTF-8"),
    ],
    ids=["empty", "very deep", "deep", "circular", "exponential aliases", "latin-1"],
)
def test_empty_oversized_or_misencoded_file_is_rejected(text, expected_error):
    with pytest.raises(ConfigFileError, match=expected_error):
        parse_plant(text)


def test_expression_raises_if_any_referenced_reading_is_unavailable():
    def get_reading(device, point):
        return Reading(True, 0, Quality.GOOD) if point == "known" else MISSING_READING

    assert Expression.from_source("known and device('b').known and value < 5").is_satisfied(
        "a", get_reading, 4
    )
    with pytest.raises(ReadingUnavailableError):
        Expression.from_source("known or device('b').other").is_satisfied("a", get_reading)
    with pytest.raises(TypeError):
        Expression.from_source("known + 1").is_satisfied("a", get_reading)
