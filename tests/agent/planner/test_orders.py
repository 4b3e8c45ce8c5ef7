"""The interpreter on orders, with a scripted model."""

import pytest

from handrail.agent.completion import Completion
from handrail.domain.commands import Command, Decision, Outcome
from handrail.domain.principals import Principal
from handrail.intents.entities import EntityIndex
from handrail.plant.plant import Plant
from handrail.plant.readings import Quality, Reading
from tests.support.sample_plant import NOW, FakeEnvironment, make_reading

FAN_SPEEDS = {"ahu-1.fan_speed_pct": 40, "ahu-2.fan_speed_pct": 70, "ahu-3.fan_speed_pct": 60}


def format_steps(response):
    return "; ".join(f"{step.device} {step.tool} {step.value}" for step in response.steps)


@pytest.mark.parametrize(
    ("text", "plan", "expected"),
    [
        ("the hall's unit is loud, take 10 off", "ahu_3.fan_speed_pct -= 10", "ahu-3 set_fan_speed 50"),
        ("ahu-2 like ahu-1", "ahu_2.fan_speed_pct = ahu_1.fan_speed_pct", "ahu-2 set_fan_speed 40"),
        (
            "slow the fastest AHU by 5",
            "highest(ahus.fan_speed_pct).fan_speed_pct -= 5",
            "ahu-2 set_fan_speed 65",
        ),
        ("ahu-1 flat out", "ahu_1.fan_speed_pct = MAX", "ahu-1 set_fan_speed 90"),
        ("ahu-1 up a bit", "ahu_1.fan_speed_pct += STEP", "ahu-1 set_fan_speed 47"),
        ("ahu-1 at 150", "ahu_1.fan_speed_pct = 150", "ahu-1 set_fan_speed 150"),
        ("dairy at 2,3", "cold_room_a.setpoint_c = 2.3", "cold-room-a set_setpoint 2.3"),
        ("dairy at 36 °F", "cold_room_a.setpoint_c = 36", "cold-room-a set_setpoint 2"),
        ("dairy up 9 °F", "cold_room_a.setpoint_c += 9", "cold-room-a set_setpoint 9"),
        ("dairy temp to 3", "cold_room_a.temp_c = 3", "cold-room-a set_setpoint 3"),
        ("pump 1 pressure up 10%", "pump_1.pressure_setpoint_bar += 10", "pump-1 set_pressure 4.4"),
        ("enfriadora en ahorro", 'chiller_1.mode = "ahorro"', "chiller-1 set_mode eco"),
        ("chiller to turbo", 'chiller_1.mode = "turbo"', "chiller-1 set_mode turbo"),
        ("chiller load to 30", "chiller_1.load_pct = 30", "chiller-1 set_load_pct None"),
        (
            "AHUs over 55 to 45",
            "where(ahus.fan_speed_pct > 55).fan_speed_pct = 45",
            "ahu-2 set_fan_speed 45; ahu-3 set_fan_speed 45",
        ),
        (
            "AHUs over 55 down 5",
            "if ahus.fan_speed_pct > 55: ahus.fan_speed_pct -= 5",
            "ahu-2 set_fan_speed 65; ahu-3 set_fan_speed 55",
        ),
        (
            "lights off except the offices",
            "excluding(lights, light_1).on = False",
            "light-2 switch False; light-3 switch False",
        ),
        ("the offices are empty, lights off", "lights.on = False", "light-1 switch False"),
        (
            "if ahu-1 is over 50 stop pump 1, else pump 2",
            "if ahu_1.fan_speed_pct > 50: pump_1.running = False; else: pump_2.running = False",
            "pump-2 set_running False",
        ),
    ],
)
async def test_plan_proposes_steps(run_planner, text, plan, expected):
    assert format_steps(await run_planner(text, "order", plan, readings=FAN_SPEEDS)) == expected


async def test_condition_reports_the_reading_that_decided_it(run_planner):
    turn = (
        "stop pump 1 if the bypass is under 20%",
        "order",
        "if valve_7.position_pct < 20: pump_1.running = False",
    )
    met = await run_planner(*turn, readings={"valve-7.position_pct": 15})
    assert (format_steps(met), met.used_points) == (
        "pump-1 set_running False",
        (("valve-7", "position_pct"),),
    )
    unmet = await run_planner(*turn)
    assert (unmet.steps, unmet.text) == ((), "The condition is not met.\nvalve-7: position 50 % (just now).")


async def test_unusable_reading_stops_the_whole_plan(run_planner):
    plan = "pump_1.running = False; highest(ahus.fan_speed_pct).fan_speed_pct -= 5"
    stale = {"ahu-2.fan_speed_pct": Reading(70, 1200, Quality.STALE)}
    response = await run_planner("stop pump 1, slow the fastest AHU", "order", plan, readings=stale)
    assert response.steps == ()
    assert "ahu-2 (Warehouse): fan speed 70 % (out of date, 20 min ago)" in response.text


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("get the pump stopped", "pumps.running = False"),
        ("stop the fastest pump", "highest(pumps.speed_pct).running = False"),
    ],
)
async def test_ambiguous_target_gets_a_question_back(run_planner, text, plan):
    response = await run_planner(text, "order", plan)
    assert response.steps == ()
    assert response.text.startswith("Which one do you mean: pump-1 (Feed pump, Pump house), pump-2")


async def test_unknown_device_gets_a_question_back_before_the_model_runs(run_planner):
    response = await run_planner("get ahu-9 up to 50", "order")
    assert response.text.startswith("There is no “ahu-9”. Which one do you mean: ahu-1")
    assert run_planner.model.prompts == []


@pytest.mark.parametrize(
    "plan",
    [
        "import os",
        "__import__('os').system('true')",
        "ahu_1.fan_speed_pct = ahu_1.__class__",
        "ahu_1.fan_speed_pct = ().__len__()",
        "ahu_1.fan_speed_pct = 9 ** 9 ** 9",
        "ahu_1.fan_speed_pct = 1e999",
        "ahu_1.fan_speed_pct = 1 / 0",
        "while True: ahu_1.fan_speed_pct = 30",
        "ahu_1.fan_speed_pct = [x for x in ahus]",
        "ahu_1.fan_speed_pct = " + "(" * 400,
        "ahu_1.fan_speed_pct = " + "-" * 900 + "1",
        "pump_2.running = False",
        "ahu_1.fan_speed_pct = ahu_1.supply_temp_c",
        "ahu_1.fan_speed_pct = ahu_1.note",
        "cold_room_a.setpoint_c = ahu_1.supply_temp_c - cold_room_a.temp_c",
    ],
)
async def test_invalid_plan_proposes_nothing(run_planner, plan):
    response = await run_planner("change ahu-1 and the dairy", "order", plan)
    assert (response.steps, response.failed) == ((), False)
    assert response.text.startswith("I could not work that out.")


async def test_interpreter_error_goes_back_to_the_model_once(run_planner):
    plans = "pump_1.speed_pct = 3", "pump_1.pressure_setpoint_bar = 3"
    assert format_steps(await run_planner("pump 1 at 3 bar", "order", *plans)) == "pump-1 set_pressure 3"
    assert "is wrong: 3 bar cannot be converted to %" in run_planner.model.prompts[-1]


@pytest.mark.parametrize("message_type", ["question", "remark"])
async def test_only_an_order_can_assign(run_planner, message_type):
    assert (await run_planner("ahu-1 at 55", message_type, "ahu_1.fan_speed_pct = 55")).steps == ()


async def test_model_decides_whether_a_time_phrase_applies(run_planner):
    text, plan = "in 20 minutes I want ahu-1 at 45", "ahu_1.fan_speed_pct = 45\nWhen: "
    assert (await run_planner(text, "order", plan + "in 20 minutes")).timing.at == NOW + 1200
    assert (await run_planner(text, "order", plan + "now")).timing.at is None


async def test_then_orders_the_steps(run_planner):
    plan = "pump_1.running = False then valve_7.position_pct = 0"
    response = await run_planner("pump 1 off and afterwards shut the bypass", "order", plan)
    assert (len(response.steps), response.ordered) == (2, True)


async def test_undo_restores_only_the_previous_request(run_planner):
    environment = FakeEnvironment()
    environment.commands = [
        Command(
            id="1",
            device="ahu-1",
            action="set_fan_speed",
            value=50,
            decision=Decision.AUTO,
            reason="",
            outcome=Outcome.APPLIED,
            point="fan_speed_pct",
            before=make_reading(45),
            request_id="first",
            requester=Principal("ana"),
            created_at=NOW,
        )
    ]
    turn = ("no, put that back", "order", "undo()")
    undone = await run_planner(*turn, environment=environment, previous_id="first")
    assert (format_steps(undone), undone.undo) == ("ahu-1 set_fan_speed 45", True)
    assert (await run_planner(*turn, environment=environment, previous_id="second")).steps == ()


@pytest.mark.parametrize(
    "output", [TimeoutError(), Completion(" ahu_1.fan_speed_pct = 5", 1, 1, finished=False)]
)
async def test_model_failure_is_reported(run_planner, output):
    response = await run_planner("ahu-1 to 55", "order", output)
    assert (response.failed, response.steps) == (True, ())


async def test_answer_to_a_question_back_can_keep_the_earlier_time(run_planner):
    plan = "pump_2.running = False\nWhen: in 20 minutes"
    response = await run_planner("pump 2", "order", plan, earlier=["stop the pump in 20 minutes"])
    assert response.timing.at == NOW + 1200


async def test_day_with_no_hour_gets_a_question_back(run_planner):
    response = await run_planner("pump 2 off tomorrow", "order", "pump_2.running = False\nWhen: tomorrow")
    assert (response.steps, response.text.startswith("At what time?")) == ((), True)


async def test_follow_up_drops_the_repeated_order_but_no_step_of_a_sequence(run_planner):
    plan = "ahu_1.fan_speed_pct = 50; ahu_2.fan_speed_pct = 55"
    response = await run_planner("and ahu-2 at 55", "order", plan, earlier=["ahu-1 to 50"])
    assert format_steps(response) == "ahu-2 set_fan_speed 55"
    plan = "pump_1.running = False then pump_1.running = True"
    assert len((await run_planner("restart pump 1", "order", plan, earlier=["hello"])).steps) == 2


async def test_number_in_two_units_is_not_guessed(run_planner):
    plan = "if cold_room_a.temp_c > 3: cold_room_a.setpoint_c -= 3"
    response = await run_planner("if the dairy is above 3 °C lower it by 3 °F", "order", plan)
    assert (response.steps, "two units" in response.text) == ((), True)


@pytest.mark.parametrize(
    ("text", "plan", "expected"),
    [
        ("kill the lights", "lights.on = False", [2, 3]),
        ("kill the lights but light 3", "excluding(lights, light_3).on = False", [2]),
        ("kill all the lights", "lights.on = False", [1, 2, 3]),
        ("kill all the lights in here", "warehouse_lights.on = False", [2, 3]),
        ("fuera las luces del edificio", "lights.on = False", [1, 2, 3]),
    ],
)
async def test_plural_means_the_requesters_area_unless_the_message_widens_it(
    run_planner, text, plan, expected
):
    response = await run_planner(text, "order", plan, area="Warehouse")
    assert [step.device for step in response.steps] == [f"light-{number}" for number in expected]


async def test_second_step_on_a_device_is_dropped_if_it_is_in_effect(run_planner):
    plan, readings = "pump_1.running = True; pump_1.speed_pct = 70", {"pump-1.running": True}
    assert (
        format_steps(await run_planner("pump 1 at 70", "order", plan, readings=readings))
        == "pump-1 set_speed 70"
    )
    response = await run_planner("get pump 1 going", "order", "pump_1.running = True", readings=readings)
    assert len(response.steps) == 1


async def test_temperature_is_shown_without_its_scale_and_converted_by_code(run_planner):
    response = await run_planner("the dairy at 41 degrees Fahrenheit", "order", "cold_room_a.setpoint_c = 41")
    assert run_planner.model.prompts[1].endswith(" at 41°")
    assert [step.value for step in response.steps] == [5]


async def test_temperature_offset_is_set_as_a_difference_and_never_stands_for_a_setpoint(run_planner):
    points = {"temp": {"type": "number", "unit": "degC"}, "offset": {"type": "number", "unit": "delta_degC"}}
    kind = {"points": points, "actions": {"set_offset": {"sets": "offset", "min": -30, "max": 30}}}
    index = EntityIndex(Plant(kinds={"probe": kind}, devices={"probe-1": {"kind": "probe", "topic": "p"}}))
    options = {"index": index, "readings": {"probe-1.temp": 21, "probe-1.offset": 1}}
    response = await run_planner("probe 1 temp at 21", "order", "probe_1.temp = 21", **options)
    assert [step.tool for step in response.steps] == ["set_temp"]
    response = await run_planner(
        "it is 23 at probe 1", "order", "probe_1.offset = 23 - probe_1.temp", **options
    )
    assert format_steps(response) == "probe-1 set_offset 2"
