"""Derives a device's health status from its readings."""

from collections.abc import Mapping
from typing import Literal

from handrail.plant.kinds import DeviceKind
from handrail.plant.readings import Quality, Reading

DeviceHealth = Literal["ok", "alarm", "stale", "offline"]


def get_device_health(kind: DeviceKind, readings: Mapping[str, Reading]) -> DeviceHealth:
    """Ignores points that were never reported, such as an empty note."""
    if any(
        reading.is_good and kind.points[name].is_alarm_value(reading.value)
        for name, reading in readings.items()
    ):
        return "alarm"
    qualities = {reading.quality for reading in readings.values()} - {Quality.MISSING}
    if qualities <= {Quality.STALE}:
        return "offline"
    return "ok" if qualities == {Quality.GOOD} else "stale"
