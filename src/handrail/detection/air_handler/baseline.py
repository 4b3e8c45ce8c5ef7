"""An air handler's historical values under similar conditions, which cancel constant sensor bias.

The history needs no fault-free label: samples near a threshold rule's finding are excluded for the affected
fields, and the median of the remaining samples is used.
"""

import numpy as np

from handrail.detection.air_handler.signals import AirHandlerSignals, ExpectedValues, FaultRule
from handrail.detection.findings import Flags, Floats
from handrail.detection.series import forward_fill, shift_rows

SAMPLES_PER_DELAY = 3
EXCLUSION_DELAYS = 24  # A sample is valid if no threshold rule fired within this many delays of it.
MAX_SAMPLES, MIN_SAMPLES = 1000, 6  # At the defaults, two weeks of working hours, and one hour.
MAX_AGE_DELAYS = 30 * 48  # A month. Over a longer stop, sensors drift and the water changes with the season.
# Tolerances for matching a historical sample.
STRATIFICATION_TOLERANCE, OUTDOOR_TOLERANCE, DAMPER_TOLERANCE, FAN_TOLERANCE = 4.0, 5.0, 0.05, 0.1
VALVE_LOWER_TOLERANCE, VALVE_UPPER_TOLERANCE = 0.15, 0.02

SAMPLE = np.dtype(
    [
        (name, float)
        for name in ("time", "layers", "outdoor", "spread", "damper", "fan", "valve", *ExpectedValues._fields)
    ]
)


def get_invalidated_fields(rule: FaultRule) -> list[bool]:
    """One flag per `ExpectedValues` field. A coil fault, which can last months, keeps damper data valid."""
    is_coil_rule = {"outdoor_damper", "return_temp", "duct_pressure"}.isdisjoint(rule.roles)
    return [not (is_coil_rule and name == "share") for name in ExpectedValues._fields]


class HistoricalBaseline:
    def __init__(self, delay_s: float) -> None:
        self._slot_s, self._exclusion_s = delay_s / SAMPLES_PER_DELAY, EXCLUSION_DELAYS * delay_s
        self._max_age_s = MAX_AGE_DELAYS * delay_s
        self._slot, self._invalidated_at = np.nan, np.full(len(ExpectedValues._fields), -np.inf)
        self.clear_history()

    def clear_history(self) -> None:
        self._samples, self._expected_values = (
            np.empty(0, SAMPLE),
            np.full(len(ExpectedValues._fields), np.nan),
        )

    def process_rows(
        self,
        times: Floats,
        air: AirHandlerSignals,
        *,
        has_airflow: Flags,
        is_steady: Flags,
        is_invalidated: Flags,
    ) -> ExpectedValues:
        """Looks up rows where `has_airflow` is true, and stores those where `is_steady` is also true."""
        slots = times // self._slot_s
        due = slots != shift_rows(slots, self._slot)
        invalidated_at = forward_fill(times[:, None], is_invalidated, self._invalidated_at)
        found = np.full((len(times), len(ExpectedValues._fields)), np.nan)
        if due.any():
            samples = _build_samples(times, air)
            for row in np.flatnonzero(due).tolist():
                is_excluded = times[row] - invalidated_at[row] < self._exclusion_s + self._slot_s
                if has_airflow[row] and is_steady[row] and not is_excluded.all():
                    self._samples = np.concatenate([self._samples[1 - MAX_SAMPLES :], samples[row : row + 1]])
                for field in np.flatnonzero(is_excluded).tolist():
                    self._drop_samples_after(
                        invalidated_at[row, field] - self._exclusion_s, ExpectedValues._fields[field]
                    )
                if has_airflow[row]:
                    found[row] = self._look_up_expected_values(samples[row])
        expected_values = forward_fill(
            found, np.broadcast_to(due[:, None], found.shape), self._expected_values
        )
        self._slot, self._invalidated_at, self._expected_values = (
            slots[-1],
            invalidated_at[-1],
            expected_values[-1],
        )
        return ExpectedValues(*expected_values.T)

    def _drop_samples_after(self, time: float, field: str) -> None:
        self._samples[field][self._samples["time"] > time] = np.nan

    def _look_up_expected_values(self, sample: np.void) -> tuple[float, float, float]:
        ages = np.array([self._max_age_s, self._exclusion_s])
        past = self._samples[slice(*np.searchsorted(self._samples["time"], sample["time"] - ages))]
        same_mix = abs(past["layers"] - sample["layers"]) < STRATIFICATION_TOLERANCE
        same_damper = (
            (abs(past["damper"] - sample["damper"]) < DAMPER_TOLERANCE)
            & (past["spread"] * sample["spread"] > 0)
            & ~(abs(past["fan"] - sample["fan"]) > 2 * FAN_TOLERANCE)
        )
        # A valve no more open, with no less air, should have done no more. Water is reset with the weather.
        valve_difference = (past["valve"] - sample["valve"]) * np.sign(sample["valve"])
        same_duty = (
            (past["valve"] * sample["valve"] > 0)
            & (valve_difference > -VALVE_LOWER_TOLERANCE)
            & (valve_difference < VALVE_UPPER_TOLERANCE)
            & ~(past["fan"] < sample["fan"] - FAN_TOLERANCE)
            & ~(abs(past["outdoor"] - sample["outdoor"]) > OUTDOOR_TOLERANCE)
        )
        return (
            _compute_median(past["idle_rise"][same_mix]),
            _compute_median(past["share"][same_damper]),
            _compute_median(past["effect"][same_duty]),
        )


def _build_samples(times: Floats, air: AirHandlerSignals) -> np.ndarray:
    samples, rise = np.empty(len(times), SAMPLE), air.supply - air.mixed
    samples["time"], samples["layers"], samples["outdoor"] = times, air.stratification, air.outdoor
    samples["spread"], samples["damper"] = air.outdoor - air.return_air, air.damper
    samples["fan"], samples["valve"] = air["fan_speed"], air.signed_valve_command
    samples["idle_rise"], samples["share"] = np.where(air.idle, rise, np.nan), air.outdoor_air_fraction
    samples["effect"] = air.coil_change / air.max_coil_change
    return samples


def _compute_median(values: Floats) -> float:
    known = np.sort(values[~np.isnan(values)])
    return float(known[len(known) // 2]) if len(known) >= MIN_SAMPLES else np.nan
