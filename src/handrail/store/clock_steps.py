"""The recorded steps of control's clock, which relate a time in the ledger to the present clock."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf

import msgspec

from handrail.store.ledger import AuditEntry

CLOCK_STEP = "clock_step"


class _ClockStepDetail(msgspec.Struct):
    seconds: float


class ClockSteps:
    def __init__(self, entries: Iterable[AuditEntry] = ()) -> None:
        self._seqs: list[int] = []
        self._end_times: list[float] = []  # What the old clock showed at each step.
        self._offsets = [0.0]  # The sum of the steps so far: before any, then after each.
        for entry in entries:
            self.add_entry(entry)

    @property
    def total(self) -> float:
        return self._offsets[-1]

    def add_entry(self, entry: AuditEntry) -> float:
        """Returns the step in seconds."""
        seconds = msgspec.json.decode(entry.detail, type=_ClockStepDetail).seconds
        self._seqs.append(entry.seq)
        self._end_times.append(entry.at - seconds)
        self._offsets.append(self.total + seconds)
        return seconds

    def find_first_backward_step(self) -> int | None:
        """Its `seq`. From there on, the order of recorded times is not the order of events."""
        steps = zip(self._seqs, pairwise(self._offsets), strict=True)
        return next((seq for seq, (before, after) in steps if after < before), None)

    def has_step_since(self, seq: int) -> bool:
        return bool(self._seqs) and self._seqs[-1] > seq

    def get_shift_since(self, seq: int) -> float:
        return self.total - self._offsets[bisect_right(self._seqs, seq)]

    def list_recorded_ranges(self, since: float) -> Iterator[tuple[float, float]]:
        """The ranges of recorded times that stand for `since` or later on the present clock."""
        for offset, end in zip(self._offsets, (*self._end_times, inf), strict=True):
            if (start := since - (self.total - offset)) <= end:
                yield start, end
