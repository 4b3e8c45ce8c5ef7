class SimulatedClocks:
    """A wall clock and a monotonic clock that the test advances explicitly."""

    def __init__(self):
        self._elapsed, self._offset = 0.0, 1_800_000_000.0

    def get_wall_time(self):
        return self._elapsed + self._offset

    def get_monotonic_time(self):
        return self._elapsed

    def advance_time(self, seconds):
        self._elapsed += seconds

    def step_wall_clock(self, seconds):
        """Moves only the wall clock."""
        self._offset += seconds
