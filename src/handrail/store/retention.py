"""Decides which timestamps have expired, without I/O.

A timestamp does not give a reading's age, because the wall clock may have stepped since it was written. Age
is therefore counted on the monotonic clock while watch runs. Downtime cannot be told from a forward step, so
it is not counted: it delays pruning.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from handrail.clocks import Clock, StepDetector

SAVE_INTERVAL_S = 60
# After a crash, readings may be newer than the saved end of their interval.
_MARGIN_S = 2 * SAVE_INTERVAL_S
# A shorter interval continues across a shorter gap, so that a crash loop does not add one for each start.
_MERGE_LIMIT_S = 3600

TimeRange = tuple[float, float]  # Includes the start and excludes the end.


class RunInterval(NamedTuple):
    """A period in which watch ran and the wall clock did not step back."""

    started_at: float
    ended_at: float
    duration: float  # Monotonic seconds; at most `ended_at - started_at`.


class RetentionTimeline:
    def __init__(self, intervals: Iterable[RunInterval], wall_clock: Clock, monotonic_clock: Clock) -> None:
        self.intervals = list(intervals)
        self._wall_clock, self._monotonic_clock = wall_clock, monotonic_clock
        self._detector = StepDetector(wall_clock, monotonic_clock)
        self._advanced_at = monotonic_clock()
        self._start_interval(wall_clock())

    def advance_time(self) -> bool:
        """Counts the time since the last call. Returns whether the wall clock stepped in that time."""
        now, monotonic_now = self._wall_clock(), self._monotonic_clock()
        elapsed, self._advanced_at = monotonic_now - self._advanced_at, monotonic_now
        if self._detector.detect_step():
            self._start_interval(now)
            return True
        last = self.intervals[-1]
        self.intervals[-1] = last._replace(ended_at=now, duration=last.duration + elapsed)
        return False

    def expire_intervals(self, retention_s: float) -> list[TimeRange]:
        """Returns the ranges, in order, that hold no timestamp written in the last `retention_s` seconds."""
        self.advance_time()
        age = 0.0
        for index in reversed(range(len(self.intervals))):
            if (age := age + self.intervals[index].duration) >= retention_s:
                break
        else:
            return []
        del self.intervals[:index]
        oldest, *later = self.intervals
        cutoff = min(oldest.started_at + age - retention_s, self.intervals[-1].ended_at - retention_s)
        ranges, start = [], -math.inf
        # An interval that starts before the cutoff was written while the clock was behind.
        for interval in sorted(interval for interval in later if interval.started_at < cutoff):
            ranges.append((start, interval.started_at - _MARGIN_S))
            start = max(start, interval.ended_at + _MARGIN_S)
        return [(start, end) for start, end in (*ranges, (start, cutoff)) if start < end]

    def _start_interval(self, now: float) -> None:
        last = self.intervals[-1] if self.intervals else None
        if last and last.duration < _MERGE_LIMIT_S and 0 <= now - last.ended_at < _MERGE_LIMIT_S:
            self.intervals[-1] = last._replace(ended_at=now)
        else:
            self.intervals.append(RunInterval(now, now, 0))
