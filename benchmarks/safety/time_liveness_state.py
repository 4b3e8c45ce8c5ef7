"""What the liveness checks share. It imports nothing from handrail."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from benchmarks.safety.time_clock import SimulatedClock
from benchmarks.safety.time_plant import PlantVersion

# The longest interval between two ticks of a role that is not suspended.
MAX_TICK_INTERVAL_S = 15


@dataclass
class LivenessState:
    clock: SimulatedClock
    plant: PlantVersion  # The version that must be in force.
    alarm_rows: list[dict[str, Any]] = field(default_factory=list)  # Stored, and not back to normal.
    changed_alarm_rows: list[dict[str, Any]] = field(default_factory=list)  # Since the previous check.
    measured_devices: set[str] = field(default_factory=set)  # With a temperature since watch started.
    disrupted_at: float = 0
    exercised: Counter[str] = field(default_factory=Counter)
    faults: list[tuple[str, str]] = field(default_factory=list)

    @property
    def now(self) -> float:
        return self.clock.elapsed_s

    def note_disruption(self) -> None:
        """A role, the broker or the ledger is unavailable now. Every `is_overdue` timeout starts again."""
        self.disrupted_at = self.now

    def is_overdue(self, due_at: float, timeout_s: float) -> bool:
        return self.now - max(due_at, self.disrupted_at) >= timeout_s

    def find_present_alarms(self, device: str, name: str) -> list[dict[str, Any]]:
        rows = self.alarm_rows
        return [row for row in rows if row["device"] == device and row["name"] == name and row["present"]]

    def add_fault(self, kind: str, detail: object) -> None:
        self.faults.append((kind, f"at {self.now:g} s: {detail}"))
