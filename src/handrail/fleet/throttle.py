"""Limits the work that one device can cause, so that its message flood delays no other device."""

MAX_UNITS_PER_SECOND = 500
# Repairing this many bytes of malformed JSON takes about as long as handling one ack.
MALFORMED_BYTES_PER_UNIT = 200


class DeviceThrottle:
    def __init__(self) -> None:
        self._usage: dict[str, tuple[int, float]] = {}

    def is_quota_exceeded(self, device: str, now: float) -> bool:
        second, used_units = self._usage.get(device, (0, 0.0))
        return second == int(now) and used_units >= MAX_UNITS_PER_SECOND

    def consume_quota(self, device: str, now: float, units: float = 1) -> None:
        second, used_units = self._usage.get(device, (0, 0.0))
        self._usage[device] = int(now), units + (used_units if second == int(now) else 0)
