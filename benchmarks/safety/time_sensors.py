"""Temperature sensors that cross their alarm limit and have gaps. It imports nothing from handrail."""

from random import Random

from benchmarks.safety.time_plant import TEMPERATURE_LIMIT

# Mean durations.
_NORMAL_S, _WARM_S, _REPORTING_S = 700, 300, 500


class TemperatureSensor:
    def __init__(self, random: Random, *, has_gaps: bool) -> None:
        self._random, self._has_gaps = random, has_gaps
        self._is_warm, self._toggles_at = False, random.expovariate(1 / _NORMAL_S)
        self._mode, self._mode_ends_at = "reporting", 0.0
        self._report_count = 0

    def is_silent(self, now: float) -> bool:
        """Whether the whole device publishes and executes nothing at the elapsed time `now`."""
        return self._mode == "silent" and now < self._mode_ends_at

    def create_report(self, now: float) -> dict[str, float | None] | None:
        random = self._random
        if now >= self._toggles_at:
            self._is_warm = not self._is_warm
            self._toggles_at = now + random.expovariate(1 / (_WARM_S if self._is_warm else _NORMAL_S))
        if self._has_gaps and now >= self._mode_ends_at:
            (self._mode,) = random.choices(("reporting", 2, 4, "null", "silent"), (5, 2, 4, 1, 1))
            self._mode_ends_at = now + random.uniform(0.2, 1.8) * _REPORTING_S
        if self._mode == "silent":
            return None
        self._report_count += 1
        is_null = self._report_count % self._mode == 0 if self._mode in (2, 4) else self._mode == "null"
        return {"temperature": None if is_null else TEMPERATURE_LIMIT + (9 if self._is_warm else -4)}
