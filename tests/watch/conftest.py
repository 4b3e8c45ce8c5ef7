"""DeviceMonitor and AlarmManager on a real state cache, with a simulated clock."""

import itertools

import pytest

from handrail.fleet.cache import StateCache
from handrail.plant.alarm_rule_index import AlarmRuleIndex
from handrail.plant.loader import parse_plant
from handrail.watch.alarms.device_monitor import DeviceMonitor
from handrail.watch.alarms.manager import AlarmManager

START_TIME = 1_800_000_000.0


class AlarmHarness:
    """`now` is steady time; the wall clock is `clock_offset` ahead of it."""

    def __init__(self, plant, now=START_TIME):
        self.plant, self.now = parse_plant(plant) if isinstance(plant, str) else plant, now
        self.stored_alarms, self.notifications, self.raised, self.values = {}, [], [], {}
        self.stored_states, self.suppressed, self.clock_offset = {}, [], 0
        self._ids = itertools.count(1)
        self.restart()

    def restart(self, plant=None):
        self.plant = parse_plant(plant) if plant else self.plant
        rule_index, self.cache = AlarmRuleIndex(self.plant), StateCache(self.plant)
        open_alarms = [alarm for alarm in self.stored_alarms.values() if alarm.state != "normal"]
        self.manager = AlarmManager(
            self.plant, rule_index, open_alarms, self.now, lambda: f"a{next(self._ids)}", self.to_wall_time
        )
        self.manager.timers.restore_timers(
            {key: state for key, state in self.stored_states.items() if state}, rule_index, self.now
        )
        self.monitor = DeviceMonitor(
            self.plant, rule_index, self.manager, self.read_point, self.cache.is_offline
        )
        self.cache.listeners.append(lambda device, *_: self.monitor.handle_report(device))
        self.monitor.handle_connection_change(True, self.now)

    def to_wall_time(self, now):
        return now + self.clock_offset

    def step_clock(self, seconds):
        self.clock_offset += seconds
        self.manager.apply_clock_step(seconds, self.now)
        self.monitor.record_clock_step(self.now)
        self.cache.sync_clock(self.to_wall_time(self.now) - seconds)
        self.cache.sync_clock(self.to_wall_time(self.now))

    def read_point(self, device, point):
        return self.cache.read_point(device, point, self.to_wall_time(self.now))

    def report_values(self, device, **values):
        """`device` repeats these values at each time step, until it is removed from `self.values`."""
        self.values[device] = self.values.get(device, {}) | values
        self.cache.store_report(device, self.values[device], self.to_wall_time(self.now), is_state=False)
        self.process_tick()

    def advance_time(self, seconds, step_s=1):
        for _ in range(round(seconds / step_s)):
            self.now += step_s
            for device, values in self.values.items():
                self.cache.store_report(device, values, self.to_wall_time(self.now), is_state=False)
            self.process_tick()

    def process_tick(self):
        self.monitor.evaluate_devices(self.now)
        self.manager.process_tick(self.now)
        updates = self.manager.drain_updates()
        self.stored_alarms |= updates.alarms
        self.stored_states |= self.manager.timers.drain_states()
        self.notifications += updates.notifications
        self.raised += updates.raised
        self.suppressed += updates.suppressed

    @property
    def listed_alarms(self):
        return [(alarm.device, alarm.name, alarm.state) for alarm in self.manager.iterate_listed()]

    @property
    def only_alarm(self):
        (alarm,) = self.manager.iterate_listed()
        return alarm

    @property
    def events(self):
        return [event for event, _ in self.notifications]

    @property
    def restricted_devices(self):
        return {restriction.device for restriction in self.manager.restrictions.values()}


@pytest.fixture
def create_harness():
    return AlarmHarness
