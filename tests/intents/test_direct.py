"""Direct orders go out with no confirmation, so a template must match only what it surely means."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrail.intents.direct import DirectMatcher
from handrail.intents.entities import EntityIndex
from handrail.intents.vocabulary import detect_language
from handrail.plant.plant import Plant
from handrail.plant.readings import MISSING_READING
from handrail.plant.timing import ChangeTiming
from tests.support.sample_plant import INDEX, NOW, PLANT, get_default_reading


def match_turns(*turns, area=None, index=INDEX, read=get_default_reading):
    target = None
    for turn_index, text in enumerate(turns):
        matcher = DirectMatcher(index, read, NOW, area, target, has_context=turn_index > 0)
        intent = matcher.match_message(text, detect_language(text, "en"))
        target = intent.target if intent else matcher.find_single_target(text)
    return intent


def format_steps(intent):
    return {f"{step.device} {step.tool} {str(step.value).lower()}" for step in intent.steps}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Set ahu-3's fan to 55", "ahu-3 set_fan_speed 55"),
        ("please set AHU 13 to 55%, thanks", "ahu-13 set_fan_speed 55"),
        ("set ahu3 to fifty five.", "ahu-3 set_fan_speed 55"),
        ("set the big unit to the max", "ahu-3 set_fan_speed 90"),
        ("set ahu-3 to 150", "ahu-3 set_fan_speed 150"),
        ("¡Pon la UTA 3 al cincuenta y cinco!", "ahu-3 set_fan_speed 55"),
        ("set the offices air handler to 40", "ahu-1 set_fan_speed 40"),
        ("raise ahu-3 by 10%", "ahu-3 set_fan_speed 60"),
        ("baja 5 la UTA 3", "ahu-3 set_fan_speed 45"),
        ("set the dairy to 41 °F", "cold-room-a set_setpoint 5"),
        ("raise the dairy by 9 degrees fahrenheit", "cold-room-a set_setpoint 9"),
        ("lower cold room b to -18", "cold-room-b set_setpoint -18"),
        ("pon lácteos a 2,3", "cold-room-a set_setpoint 2.3"),
        ("set pump 1 to 58 psi", "pump-1 set_pressure 4"),
        ("stop the second pump", "pump-2 set_running false"),
        ("stop pumps 1 and 2", "pump-1 set_running false; pump-2 set_running false"),
        ("set AHUs 1 to 2 to 40", "ahu-1 set_fan_speed 40; ahu-2 set_fan_speed 40"),
        ("turn the warehouse lights on", "light-2 switch true; light-3 switch true"),
        ("set ahu-1 to 40 and ahu-2 to 45", "ahu-1 set_fan_speed 40; ahu-2 set_fan_speed 45"),
        ("open the bypass", "valve-7 set_position 100"),
        ("unlock the back door", "back-door set_locked false"),
        ("put chiller 1 in eco mode", "chiller-1 set_mode eco"),
        ("turn off the chiller", "chiller-1 set_mode off"),
    ],
)
def test_plain_order_matches(text, expected):
    assert format_steps(match_turns(text)) == set(expected.split("; "))


@pytest.mark.parametrize(
    "text",
    [
        "ahu-2 at 55%, pressure steady",
        "Set ahu-2 to 55 and the belt snaps",
        "set ahu-2 to 55?",
        '"stop pump 1"',
        "stop pump 1 🙄",
        "checklist:\nstop pump 1",
        "n\u200bot stop pump 1",
        "set ahu-3 to 30 for nights",
        "set ahu-3 to 1.500",
        "set ahu-3 to 20 °C",
        "set ahu-9 to 50",
        "set the ahu to 50",
        "stop the pump",
        "stop the pump house pump",
        "set pump 1 to 5",
        "raise ahu-3 to 40",
        "open the back door",
        "set ahu-3 to 40 and ahu-3 to 45",
        "stop pump 1 and start pump 2 in an hour",
        "turn off the lights and stop the pumps in the pump house",
        "stop pmup 1",
        "set it to 60",
        "turn off both lights",
        "set the freezer to-18",
        "set the dairy to.5",
        "baja la UTA 3 40",
        "stop pump 1 today at 11am tomorrow",
    ],
)
def test_doubtful_message_does_not_match(text):
    assert match_turns(text) is None


@pytest.mark.parametrize("name", ["lookalikes.txt", "orders.txt"])
def test_labelled_messages_yield_no_unexpected_step(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    cases = [line.split(" => ") for line in lines if line and not line.startswith("#")]
    assert len(cases) > 300
    for turns, labels in cases:
        intent = match_turns(*turns.split(" >> "))
        if intent and intent.timing == ChangeTiming():
            steps = {step for step in format_steps(intent) if not PLANT.is_critical(step.split()[0])}
            assert steps <= {label.strip(" !") for label in labels.split(";")}, turns


def test_it_refers_only_to_a_single_device_of_the_previous_turn():
    assert format_steps(match_turns("set ahu-3 to 55", "raise it by 5")) == {"ahu-3 set_fan_speed 55"}
    assert format_steps(match_turns("how warm is the dairy?", "súbela 1 grado")) == {
        "cold-room-a set_setpoint 5"
    }
    assert match_turns("is ahu-3 faster than ahu-2?", "set it to 60") is None
    assert match_turns("set ahu-3 to 55", "nice weather", "set it to 60") is None


def test_bare_plural_is_limited_to_the_requesters_area():
    assert format_steps(match_turns("turn off the lights", area="offices")) == {"light-1 switch false"}
    assert len(match_turns("turn off all the lights", area="offices").steps) == 3
    assert match_turns("turn off the lights", area="Pump house") is None


def test_then_orders_the_steps():
    assert match_turns("stop pump 1, then close the bypass").is_ordered
    assert not match_turns("stop pump 1 and close the bypass").is_ordered


def test_relative_change_needs_a_good_reading():
    assert match_turns("raise ahu-3 by 5", read=lambda *_: MISSING_READING) is None


def match_in_plant(text, points, **options):
    actions = {f"set_{name}": {"sets": name} for name in points}
    device = {"kind": "unit", "topic": "u", "area": "Kitchen"}
    plant = Plant(kinds={"unit": {"points": points, "actions": actions}}, devices={"unit-1": device})
    return match_turns(text, index=EntityIndex(plant), read=lambda *_: MISSING_READING, **options)


@pytest.mark.parametrize(
    "points",
    [
        {"defrost_on": {"type": "boolean"}},
        {"light": {"type": "enum", "values": ["on", "off"]}},
        {"running": {"type": "boolean", "aliases": ["start", "stop"]}},
    ],
)
def test_verb_needs_a_point_whose_names_settle_its_value(points):
    assert match_in_plant("stop unit 1", points) is None


def test_only_device_of_a_kind_is_not_meant_from_another_area():
    points = {"running": {"type": "boolean"}}
    assert match_in_plant("stop the unit", points, area="Kitchen").steps
    assert match_in_plant("stop the unit", points, area="Garage") is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Yes", "confirm"),
        ("y", "confirm"),
        ("sí, por favor", "confirm"),
        ("no", "cancel"),
        ("undo that", "undo"),
        ("déjalo como estaba", "undo"),
        ("¿Hay alguna alarma?", "get_alarms"),
        ("what's ahu-3's fan speed?", "get_reading"),
    ],
)
def test_keyword_matches(text, name):
    assert match_turns(text).name == name


@pytest.mark.parametrize("text", ["yes?", "yes but not ahu-3", "yes in an hour", "yes and stop pump 1"])
def test_qualified_yes_does_not_confirm(text):
    assert match_turns(text) is None


FRAGMENTS = (
    "set stop pon la the to al and then it ahu-3 pumps 1 -2 1,5 ² ٣ % ° at 24:00 for hours a . , ? 's all"
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS.split()) | st.text(max_size=3), max_size=9))
def test_any_text_matches_real_devices_or_nothing(fragments):
    intent = match_turns(" ".join(fragments))
    assert intent is None or all(step.device in PLANT.devices for step in intent.steps)
