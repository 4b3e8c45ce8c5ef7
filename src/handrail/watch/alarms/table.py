"""The open alarms in memory, with their indexes and the updates that are not stored yet. No I/O, no clock."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from handrail.domain.alarms import Alarm, AlarmEvent, AlarmRestriction, AlarmState
from handrail.watch.alarms.delays import AlarmKey


@dataclass
class AlarmUpdates:
    alarms: dict[str, Alarm] = field(default_factory=dict)  # To store.
    notifications: list[tuple[AlarmEvent, Alarm]] = field(default_factory=list)  # To publish.
    raised: list[Alarm] = field(default_factory=list)  # For automations; includes floods and their members.
    suppressed: list[Alarm] = field(default_factory=list)  # Raised, but shelved or ended before notification.


def get_alarm_key(alarm: Alarm) -> AlarmKey:
    return AlarmKey(alarm.device, alarm.name, alarm.subject)


class AlarmTable:
    def __init__(self, stored_alarms: Iterable[Alarm]) -> None:
        self.alarms: dict[str, Alarm] = {}
        self.restrictions: dict[str, AlarmRestriction] = {}
        self.running_alarms: dict[str, Alarm] = {}  # Automation has no result yet. Includes ended alarms.
        self._updates = AlarmUpdates()
        self._ids_by_key: dict[AlarmKey, str] = {}
        self._expiring_ids: set[str] = set()  # Alarms with a pending `clears_at` or `shelved_until`.
        self._member_ids: dict[str, set[str]] = {}  # By flood id.
        self._dirty_flood_ids: set[str] = set()
        self._observed_at: dict[str, dict[str, float]] = {}  # By alarm id and condition. Not stored.
        for alarm in stored_alarms:
            self._store_alarm(alarm)
        self._updates = AlarmUpdates()

    def find_alarm(self, device: str | None, name: str, subject: str = "") -> Alarm | None:
        return self.alarms.get(self._ids_by_key.get(AlarmKey(device, name, subject), ""))

    def is_condition_active(self, device: str, name: str) -> bool:
        alarm = self.find_alarm(device, name)
        return alarm is not None and alarm.is_condition_active

    def is_verified(self, alarm: Alarm) -> bool:
        """False for a stored alarm until its cause has been observed again."""
        return alarm.id in self._observed_at or alarm.clears_at is not None or bool(alarm.devices)

    def list_with_members(self, alarm: Alarm) -> list[Alarm]:
        return [*(self.alarms[id] for id in self._member_ids.get(alarm.id, ())), alarm]

    def get_latest(self, alarm: Alarm) -> Alarm:
        """The current version of `alarm`, even if it has just ended."""
        id = alarm.id
        return self._updates.alarms.get(id) or self.alarms.get(id) or self.running_alarms.get(id, alarm)

    def iterate_listed(self) -> Iterator[Alarm]:
        return (alarm for alarm in self.alarms.values() if alarm.is_listed)

    def drain_updates(self) -> AlarmUpdates:
        updates, self._updates = self._updates, AlarmUpdates()
        return updates

    def _store_alarm(self, alarm: Alarm) -> Alarm:
        id, previous = alarm.id, self.alarms.get(alarm.id)
        self._updates.alarms[id] = alarm
        if alarm.outcome == "running":
            self.running_alarms[id] = alarm
        else:
            self.running_alarms.pop(id, None)
        if previous:
            self._remove_from_indexes(previous)
        if alarm.state is not AlarmState.NORMAL:
            self._add_to_indexes(alarm)
        else:
            # Detach the members of an ended flood, so that they are listed individually.
            for member_id in list(self._member_ids.get(id, ())):
                self._store_alarm(replace(self.alarms[member_id], flood=None))
            self._member_ids.pop(id, None)
            self._observed_at.pop(id, None)
        self._dirty_flood_ids.update(
            version.flood for version in (alarm, previous) if version and version.flood
        )
        return alarm

    def _add_to_indexes(self, alarm: Alarm) -> None:
        self.alarms[alarm.id] = alarm
        if not alarm.devices:
            self._ids_by_key[get_alarm_key(alarm)] = alarm.id
        if alarm.flood:
            self._member_ids.setdefault(alarm.flood, set()).add(alarm.id)
        if restriction := AlarmRestriction.from_alarm(alarm):
            self.restrictions[alarm.id] = restriction
        if alarm.shelved_until is not None or (alarm.is_condition_active and alarm.clears_at is not None):
            self._expiring_ids.add(alarm.id)

    def _remove_from_indexes(self, alarm: Alarm) -> None:
        del self.alarms[alarm.id]
        if not alarm.devices:
            del self._ids_by_key[get_alarm_key(alarm)]
        self._member_ids.get(alarm.flood or "", set()).discard(alarm.id)
        self.restrictions.pop(alarm.id, None)
        self._expiring_ids.discard(alarm.id)
