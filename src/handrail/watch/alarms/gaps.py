"""Finds points whose readings fail often, but each time too briefly for a delay. No I/O, no clock."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

# A point is intermittent with at least MIN_GAP_COUNT gaps that total MIN_TOTAL_S within WINDOW_S.
WINDOW_S, MIN_GAP_COUNT, MIN_TOTAL_S = 300, 3, 30


@dataclass
class _Gap:
    start: float
    end: float
    is_open: bool = True


class GapTracker:
    def __init__(self) -> None:
        self._gaps: dict[str, dict[str, deque[_Gap]]] = {}  # By device and point.

    def update_gaps(self, device: str, unavailable_points: Collection[str], now: float) -> list[str]:
        """Records which points have no good reading at `now`, and returns the intermittent ones."""
        gaps_by_point = self._gaps.pop(device, {})
        for point in unavailable_points:
            gaps = gaps_by_point.setdefault(point, deque())
            if not (gaps and gaps[-1].is_open):
                gaps.append(_Gap(now, now))
        for point, gaps in list(gaps_by_point.items()):
            if gaps[-1].is_open:
                gaps[-1].end, gaps[-1].is_open = now, point in unavailable_points
            while gaps and gaps[0].end < now - WINDOW_S:
                gaps.popleft()
            if not gaps:
                del gaps_by_point[point]
        if gaps_by_point:
            self._gaps[device] = gaps_by_point
        return [
            point
            for point, gaps in gaps_by_point.items()
            if len(gaps) >= MIN_GAP_COUNT and sum(gap.end - gap.start for gap in gaps) >= MIN_TOTAL_S
        ]

    def remove_device(self, device: str) -> None:
        self._gaps.pop(device, None)
