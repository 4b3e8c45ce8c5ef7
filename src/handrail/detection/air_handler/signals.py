"""Air handler signals, as inputs to the fault rules.

Temperatures are in °C, pressures in Pa and commands from 0 to 1. An unmapped role is NaN,
which makes every comparison false, so a rule that needs it never fires.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from handrail.detection.findings import Flags, Floats
from handrail.i18n.text import LocalizedText
from handrail.plant.detection import AirHandlerRole

# The guideline's default errors, with an outdoor sensor that may be shared.
FAN_HEAT = 1.0
SUPPLY_ERROR = RETURN_ERROR = 1.0
MIXED_ERROR = OUTDOOR_ERROR = 3.0
PRESSURE_ERROR, SPEED_ERROR, FRACTION_ERROR = 25.0, 0.05, 0.3
MIN_SPREAD = 6.0  # Between return and outdoor air, to estimate the outdoor air fraction.
MAX_STATE_CHANGES = 7  # Of state, in an hour.
FULL = 0.99

CLOSED_THRESHOLD, WIDE_OPEN = 0.01, 0.9
HALF_OPEN = 0.5  # No usual minimum position of an outdoor damper is above this.
LOW_FLOW_SPEED = 0.15  # Below this fan speed, sensors read their surroundings as much as the air.
# The mixed air error with one source, and its share of the spread with two.
UNMIXED_ERROR, STRATIFICATION_FACTOR = 1.5, 0.15
DEAD_BAND = 0.1  # A valve may do nothing up to here.
HOT_WATER, CHILLED_WATER, MIN_COIL_DIFFERENCE = (
    60.0,
    6.0,
    3.0,
)  # Typical. They only scale a coil's past to now.


class ExpectedValues(NamedTuple):
    """Historical values under each row's conditions; NaN where there are too few samples."""

    idle_rise: Floats  # From mixed to supply air, with both valves shut.
    share: Floats  # Of outdoor air.
    effect: Floats  # The coil's temperature change, as a fraction of `max_coil_change`.


class AirHandlerSignals:
    """Rows of an air handler's readings by role, and the signals derived from them."""

    def __init__(self, readings: Mapping[AirHandlerRole, Floats], rows: int) -> None:
        self._readings, self._missing = readings, np.full(rows, np.nan)
        self.supply, self.mixed = self["supply_temp"], self["mixed_temp"]
        self.return_air, self.outdoor = self["return_temp"], self["outdoor_temp"]
        self.damper = self["outdoor_damper"]
        self.is_low_flow = self["fan_speed"] < LOW_FLOW_SPEED
        self.mixed_error = MIXED_ERROR * (1 + self.is_low_flow)
        self.coil_error = np.hypot(self.mixed_error, SUPPLY_ERROR)
        # A coil that the unit lacks is always shut; one whose reading is missing is in no known state.
        heating, cooling = (readings.get(role, np.zeros(rows)) for role in ("heating_valve", "cooling_valve"))
        if not readings.keys() & {"heating_valve", "cooling_valve"}:
            heating = cooling = self._missing
        self.heating = (heating > CLOSED_THRESHOLD) & (cooling <= CLOSED_THRESHOLD)
        self.idle = (heating <= CLOSED_THRESHOLD) & (cooling <= CLOSED_THRESHOLD)
        self.cooling = (heating <= CLOSED_THRESHOLD) & (cooling > CLOSED_THRESHOLD)
        self.is_heating_and_cooling = (heating > CLOSED_THRESHOLD) & (cooling > CLOSED_THRESHOLD)
        self.is_damper_open = self.damper >= WIDE_OPEN
        self.state = 1.0 * self.heating + 2 * self.idle + (4 - self.is_damper_open) * self.cooling
        self.state_change_count = np.zeros(rows)  # Of state, in the last hour.
        self.has_economiser = np.zeros(rows, dtype=bool)  # The damper has been commanded fully open.
        self.expected_values = ExpectedValues(self._missing, self._missing, self._missing)

    def __getitem__(self, role: AirHandlerRole) -> Floats:
        return self._readings.get(role, self._missing)

    def get_setpoint(self, role: AirHandlerRole) -> Floats:
        return self._readings.get(role, self["supply_setpoint"])

    def compute_temperature_rise(self, entering: AirHandlerRole, leaving: AirHandlerRole) -> Floats:
        """What a coil adds. Without sensors of its own, the whole unit's rise less the fan's heat."""
        if entering in self._readings and leaving in self._readings:
            return self[leaving] - self[entering]
        return self.coil_change

    @property
    def warmest_source(self) -> Floats:
        return np.maximum(np.maximum(self.mixed, self.return_air), self.outdoor)

    @property
    def coldest_source(self) -> Floats:
        return np.minimum(np.minimum(self.mixed, self.return_air), self.outdoor)

    @property
    def signed_valve_command(self) -> Floats:
        """The command of the one coil at work: above zero for heating, below for cooling, or else NaN."""
        command = np.where(
            self.heating, self["heating_valve"], np.where(self.cooling, -self["cooling_valve"], 0)
        )
        return np.where(abs(command) > DEAD_BAND, command, np.nan)

    @property
    def coil_change(self) -> Floats:
        return self.supply - FAN_HEAT - self.mixed

    @property
    def max_coil_change(self) -> Floats:
        """The change that would take the air to the temperature of the water."""
        heating, cooling = HOT_WATER - self.mixed, CHILLED_WATER - self.mixed
        return np.where(
            self.heating, np.maximum(heating, MIN_COIL_DIFFERENCE), np.minimum(cooling, -MIN_COIL_DIFFERENCE)
        )

    @property
    def stratification(self) -> Floats:
        """How much warmer the outdoor stream is, fading to nothing as the damper lets in one stream alone."""
        return (self.outdoor - self.return_air) * 4 * np.clip(self.damper * (1 - self.damper), 0, 1)

    @property
    def unstratified_air_error(self) -> Floats:
        """Most of the mixed air error comes from layers of warm and cold air, which are not always there."""
        error = np.hypot(UNMIXED_ERROR + STRATIFICATION_FACTOR * abs(self.stratification), SUPPLY_ERROR)
        return np.where(self.is_low_flow, np.nan, error)

    @property
    def outdoor_air_fraction(self) -> Floats:
        spread = self.outdoor - self.return_air
        return (self.mixed - self.return_air) / np.where(abs(spread) >= MIN_SPREAD, spread, np.nan)

    @property
    def expected_outdoor_air_fraction(self) -> Floats:
        """On minimum outdoor air. Without a set point for it, the damper command is used."""
        at_minimum = np.where(self.damper <= HALF_OPEN, self.damper, np.nan)
        return np.where(self.is_damper_open, np.nan, self._readings.get("min_outdoor_share", at_minimum))


@dataclass(frozen=True)
class FaultRule:
    code: str
    meaning: LocalizedText
    roles: tuple[AirHandlerRole, ...]  # Those that are shown as evidence.
    predicate: Callable[[AirHandlerSignals], Flags]
    requires_fan: bool = True
    delay_multiplier: float = 1  # Minimum duration, as a multiple of the delay.
    is_cumulative: bool = False  # Whether short activations accumulate.
    expected: Callable[[AirHandlerSignals], Floats] | None = None  # What the first role should read.


MIXING_ROLES: tuple[AirHandlerRole, ...] = ("mixed_temp", "return_temp", "outdoor_temp")
COIL_TEMPERATURE_ROLES: tuple[AirHandlerRole, ...] = ("supply_temp", "mixed_temp")
VALVE_ROLES: tuple[AirHandlerRole, ...] = ("heating_valve", "cooling_valve")
COOLING_SETPOINT_ROLES: tuple[AirHandlerRole, ...] = ("supply_setpoint", "cooling_setpoint")
