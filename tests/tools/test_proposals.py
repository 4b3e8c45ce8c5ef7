"""The conversion of write calls to steps."""

import pytest

from handrail.domain.requests import ProposedToolCall
from handrail.plant.timing import ChangeTiming
from handrail.tools.context import ToolError
from handrail.tools.proposals import parse_write_call
from tests.support.sample_plant import NOW, PLANT

CHANGE = {"device_id": "ahu-3", "action": "set_fan_speed", "value": 55}
HOUR = 3600


def parse_changes(**arguments):
    return parse_write_call(PLANT, "propose_changes", {"changes": [CHANGE], "reason": "R."} | arguments, NOW)


@pytest.mark.parametrize("value", [150, 55.5, "55", True, None, [55]])
def test_value_is_never_coerced_or_clamped(value):
    (step,) = parse_changes(changes=[CHANGE | {"value": value}]).steps
    assert step == ProposedToolCall(
        "set_fan_speed", {"device_id": "ahu-3", "speed_pct": value, "reason": "R."}
    )
    assert type(step.value) is type(value)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, ChangeTiming()),
        ({"at": "18:00"}, ChangeTiming(NOW + 8 * HOUR)),
        ({"at": "9:00"}, ChangeTiming(NOW + 23 * HOUR)),
        ({"at": "2027-03-11 10:00"}, ChangeTiming(NOW + 24 * HOUR)),
        ({"at": "1h", "duration": "1h30m"}, ChangeTiming(NOW + HOUR, 1.5 * HOUR)),
    ],
)
def test_timing_is_resolved_in_the_plant_time_zone(arguments, expected):
    assert parse_changes(**arguments).timing == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"at": "tonight"}, "at: 'tonight' is not like 18:00"),
        ({"at": "25:00"}, "at: '25:00'"),
        ({"duration": "a while"}, "duration: 'a while'"),
        ({"duration": "0s"}, "greater than zero"),
        ({"duration": 30}, "duration: "),
        ({"duration": "2h", "for": "2h"}, "for: Extra"),
        ({"changes": []}, "changes: "),
        ({"changes": [CHANGE | {"at": "18:00"}]}, "changes.0.at: Extra"),
        ({"changes": [{"device_id": "ahu-3", "action": "set_fan_speed"}]}, "changes.0.value: Field required"),
    ],
)
def test_invalid_argument_is_reported_instead_of_ignored(arguments, message):
    with pytest.raises(ToolError, match=message):
        parse_changes(**arguments)
