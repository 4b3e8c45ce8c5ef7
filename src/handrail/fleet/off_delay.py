"""Resets the points of a device that reports only "on", such as a motion sensor, after `wire.off_delay`."""

from handrail.fleet.dialect import DialectContext
from handrail.plant.readings import Value


class OffDelayTimers:
    def __init__(self, device: str, context: DialectContext) -> None:
        self._device, self._context = device, context
        self._points = {
            name: point
            for name, point in context.plant.get_kind(device).points.items()
            if point.wire.off_delay
        }
        self._tokens: dict[str, object] = {}  # By point: identifies the timer that is not cancelled.

    def update_timers(self, values: dict[str, Value | None], timestamp: float | None, now: float) -> None:
        """Restarts or cancels the timers of `values`, and removes from it each "on" that may have ended."""
        cache = self._context.cache
        for name in self._points.keys() & values.keys():
            point, reported_at = self._points[name], cache.get_report_time(self._device, name)
            is_good = cache.read_point(self._device, name, now).is_good
            is_outdated = (
                is_good if timestamp is None else reported_at is not None and timestamp < reported_at
            )
            if is_outdated:
                del values[name]
            elif values[name] in (None, point.off_value):
                self._tokens.pop(name, None)
            else:
                self._start_timer(
                    name, (now if timestamp is None else timestamp) + (point.wire.off_delay or 0)
                )
                if timestamp is None:
                    del values[name]
                    cache.remove_points(self._device, [name])

    def _start_timer(self, name: str, deadline: float) -> None:
        token = self._tokens[name] = object()

        def reset_point() -> None:
            if self._tokens.get(name) is token:
                self._context.cache.set_inferred(self._device, name, self._points[name].off_value, deadline)

        self._context.schedule_job(deadline, reset_point)
