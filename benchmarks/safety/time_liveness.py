"""The liveness observer: what must eventually happen. It and its checks import nothing from handrail.

It sees the devices' true state, the messages that each role received or published, and the databases as
plain rows. Every timeout runs on elapsed time, so no clock step can postpone or satisfy a check.
"""

import json
from collections.abc import Callable
from typing import Any

from benchmarks.safety.time_clock import SimulatedClock
from benchmarks.safety.time_liveness_alarms import AlarmCheck
from benchmarks.safety.time_liveness_automations import AlarmRunCheck, ScheduleCheck
from benchmarks.safety.time_liveness_retention import RetentionCheck
from benchmarks.safety.time_liveness_reverts import RevertCheck
from benchmarks.safety.time_liveness_state import LivenessState
from benchmarks.safety.time_plant import PlantVersion


class LivenessObserver:
    def __init__(
        self, clock: SimulatedClock, plant: PlantVersion, query_history: Callable[..., list[tuple]]
    ) -> None:
        self.state = state = LivenessState(clock, plant)
        self.reverts, self.alarms = RevertCheck(state), AlarmCheck(state)
        self.schedules, self.alarm_runs = ScheduleCheck(state), AlarmRunCheck(state)
        self.retention = RetentionCheck(state, query_history)
        self._query_history = query_history
        self._rows_by_body: dict[str, dict[str, Any]] = {}

    def note_command(self, command: dict[str, Any]) -> None:
        """Takes each version of a command that the ledger records."""
        self.reverts.note_command(command)
        if trigger := command["asker"]["trigger"]:
            (self.schedules if trigger["kind"] == "schedule" else self.alarm_runs).note_command(command)

    def check(self) -> None:
        """Called after each tick of both roles."""
        known = self._rows_by_body
        bodies = self._query_history("select body from alarms where open")
        self._rows_by_body = {body: known.get(body) or json.loads(body) for (body,) in bodies}
        self.state.alarm_rows = list(self._rows_by_body.values())
        self.state.changed_alarm_rows = [row for body, row in self._rows_by_body.items() if body not in known]
        for check in (self.reverts, self.alarms, self.schedules, self.alarm_runs):
            check.check()
