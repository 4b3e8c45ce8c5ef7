"""The timers for an alarm's `delay` and `clear_delay`. No I/O, no clock."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from handrail.i18n.text import LocalizedText
from handrail.plant.alarm_rule_index import AlarmRuleIndex
from handrail.store.alarms import TriggerState

_STATE_KEY_PREFIX = "delay "


class AlarmKey(NamedTuple):
    device: str | None
    name: str
    subject: str = ""


@dataclass(frozen=True)
class AlarmCondition:
    text: LocalizedText
    points: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()  # See `Alarm.conditions`.


@dataclass
class DelayTimer:
    started_at: float
    is_raising: bool
    cause: AlarmCondition | None = None  # The last one observed. None if clearing, or restored from storage.


class DelayTimers:
    """A device's raising timers are persisted, so that a restart or a reload does not reset them."""

    def __init__(self, to_wall_time: Callable[[float], float]) -> None:
        self._to_wall_time = to_wall_time
        self._timers: dict[AlarmKey, DelayTimer] = {}
        self._changed_keys: set[AlarmKey] = set()

    @property
    def devices(self) -> set[str]:
        return {key.device for key in self._timers if key.device}

    def restore_timers(
        self, stored_states: Mapping[str, TriggerState], rule_index: AlarmRuleIndex, now: float
    ) -> None:
        for state_key, state in stored_states.items():
            if state_key.startswith(_STATE_KEY_PREFIX):
                name, _, device = state_key.removeprefix(_STATE_KEY_PREFIX).partition(" ")
                self._changed_keys.add(key := AlarmKey(device, name))
                if rule_index.get_enabled_rule(device, name):
                    elapsed_s = max(0, self._to_wall_time(now) - state.at)
                    self._timers[key] = DelayTimer(now - elapsed_s, is_raising=True)

    def get_timer(self, key: AlarmKey) -> DelayTimer | None:
        return self._timers.get(key)

    def advance_timer(self, key: AlarmKey, cause: AlarmCondition | None, delay_s: float, now: float) -> bool:
        """Starts or continues the timer. True, with the timer removed, once `delay_s` has elapsed."""
        timer = self._timers.get(key)
        if timer is None or timer.is_raising != (cause is not None):
            self.cancel_timer(key)
            timer = self._timers[key] = DelayTimer(now, is_raising=cause is not None)
            if timer.is_raising:
                self._changed_keys.add(key)
        timer.cause = cause
        if has_elapsed := now - timer.started_at >= delay_s:
            self.cancel_timer(key)
        return has_elapsed

    def cancel_timer(self, key: AlarmKey) -> None:
        if (timer := self._timers.pop(key, None)) and timer.is_raising:
            self._changed_keys.add(key)

    def invalidate_states(self) -> None:
        """Stored states contain wall time, so they must be rewritten after a clock step."""
        self._changed_keys.update(self._timers)

    def drain_states(self) -> dict[str, TriggerState | None]:
        """The states that changed since the last call. A None value deletes its key."""
        keys, self._changed_keys = self._changed_keys, set()
        return {
            f"{_STATE_KEY_PREFIX}{key.name} {key.device}": self._create_state(key)
            for key in keys
            if key.device
        }

    def _create_state(self, key: AlarmKey) -> TriggerState | None:
        timer = self._timers.get(key)
        return TriggerState(self._to_wall_time(timer.started_at)) if timer and timer.is_raising else None
