"""Fits the baseline model to historical rows.

A signal is a weighted sum of points that stays near a centre while the device is healthy. Each point
is a signal by itself, and has a second one if the other points predict it: the regression residual.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from handrail.detection.findings import Flags, Floats

SMOOTHING_ROWS = 8
MIN_ROWS = 10
DRIFT_WEIGHT, DRIFT_EXPONENT = 2.0, 1.5
SUFFICIENT_CROSSINGS = 16
MIN_RELATIVE_SCALE = 0.003  # Minimum instrument noise, as a fraction of the reading.
START_UP_SIGMAS = 5.0
MAX_RESIDUAL_FRACTION = 0.25  # Maximum unexplained fraction of a point's variance, on held-out rows.
RIDGE = 1e-3
DAY_S = 86400


@dataclass(frozen=True)
class BaselineModel:
    point_indices: NDArray[np.intp]  # The point index of each signal.
    is_multivariate: Flags  # Which signals involve other points.
    weights: Floats  # Points by signals.
    centre: Floats
    scale: Floats
    narrow_scale: Floats  # `scale` without the drift allowance.
    step: Floats  # From one row to the next.
    minimum: Floats  # Of each point.
    maximum: Floats
    is_continuously_varying: Flags  # The points that hardly ever repeat a reading.

    def compute_signals(self, values: Floats) -> Floats:
        return _apply_weights(values, self.weights)


def fit_baseline(history: Floats, *, is_scored: Flags, resolution: Floats, span_s: float) -> BaselineModel:
    """Each row of history holds, by point: its trailing mean, its last step, and the rows since it moved."""
    means, steps, unchanged_row_counts = history.transpose(1, 0, 2)
    first = _count_startup_rows(means, steps) if span_s < DAY_S else 0
    means, steps = means[first:], steps[first:]
    has_data = (~np.isnan(means + steps)).sum(axis=0) >= min(MIN_ROWS, len(means) / 2)
    scored_indices, relations = np.flatnonzero(is_scored & has_data), _fit_relations(means, is_scored)
    weights = np.column_stack([np.eye(len(is_scored))[:, scored_indices], *relations.values()])
    signals, changes = _apply_weights(means, weights), _apply_weights(steps, weights)

    centre = _compute_mean(signals)
    noise = np.maximum(_compute_mean(changes**2) / 2, 1e-100)
    variance = np.maximum(_compute_mean((signals - centre) ** 2), noise / SMOOTHING_ROWS)
    spread = np.sqrt(variance) * _compute_drift_allowance(signals - centre, variance, noise, span_s)
    level = np.nan_to_num(_compute_mean(means))
    min_scale = np.maximum(
        MIN_RELATIVE_SCALE * abs(level), np.maximum(resolution, _estimate_resolution(steps, level)) / 2
    )
    point_indices = np.array([*scored_indices, *relations], dtype=np.intp)
    min_scale = np.maximum(min_scale[point_indices], 1e-12)
    return BaselineModel(
        point_indices=point_indices,
        is_multivariate=np.arange(len(point_indices)) >= len(scored_indices),
        weights=weights,
        centre=centre,
        scale=np.hypot(spread, min_scale),
        narrow_scale=np.hypot(np.sqrt(variance), min_scale),
        step=np.hypot(np.sqrt(2 * noise), min_scale),
        minimum=np.fmin.reduce(means),
        maximum=np.fmax.reduce(means),
        is_continuously_varying=is_scored & _is_continuously_varying(steps, unchanged_row_counts),
    )


def _apply_weights(values: Floats, weights: Floats) -> Floats:
    missing = np.isnan(values)
    if not missing.any():
        return np.asarray(values @ weights)
    return np.asarray(np.where(missing @ abs(weights) > 0, np.nan, np.where(missing, 0, values) @ weights))


def _compute_mean(values: Floats) -> Floats:
    count = (~np.isnan(values)).sum(axis=0)
    return np.where(count > 0, np.nansum(values, axis=0) / np.maximum(count, 1), np.nan)


def _count_startup_rows(means: Floats, steps: Floats) -> int:
    """How many leading rows lie far from where the device then settled."""
    half = len(means) // 2
    settled = _compute_mean(means[half:])
    spread = np.sqrt(_compute_mean((means[half:] - settled) ** 2) + _compute_mean(steps[half:] ** 2) / 2)
    is_outlier = abs(means[:half] - settled) > START_UP_SIGMAS * spread + 1e-9 * abs(settled)
    return int(np.logical_and.accumulate(is_outlier).sum(axis=0).max())


def _compute_drift_allowance(offsets: Floats, variance: Floats, noise: Floats, span_s: float) -> Floats:
    """Scale factor for a slowly varying signal, whose range a short history underestimates.

    The factor approaches 1 once the history contains many mean crossings or a whole day.
    """
    slowness = np.maximum(variance / noise - 1 / SMOOTHING_ROWS, 0)
    sides = np.where(offsets**2 > variance / 4, np.sign(offsets), 0)
    crossings = np.array([max(np.count_nonzero(np.diff(side[side != 0])), 1) for side in sides.T])
    max_factor = np.minimum((SUFFICIENT_CROSSINGS / crossings) ** 2, 2 * np.sqrt(DAY_S / max(span_s, 1)) - 1)
    factor = np.sqrt(1 + DRIFT_WEIGHT * slowness**DRIFT_EXPONENT)
    return np.asarray(np.minimum(factor, np.maximum(max_factor, 1 + 2 / crossings)))


def _is_continuously_varying(steps: Floats, unchanged_row_counts: Floats) -> Flags:
    """Whether each point changes constantly in both directions. Excludes a monotonic valve stroke."""
    is_bidirectional = np.minimum((steps > 0).sum(axis=0), (steps < 0).sum(axis=0)) >= max(len(steps) / 4, 40)
    return np.asarray(is_bidirectional & (np.quantile(unchanged_row_counts, 0.99, axis=0) <= 4))


def _estimate_resolution(steps: Floats, level: Floats) -> Floats:
    """The smallest step of a point that rarely changes; 1 for a constant integer value."""
    has_changed = abs(steps) > 0
    min_step = np.where(has_changed, abs(steps), np.inf).min(axis=0)
    return np.where(
        has_changed.any(axis=0), np.where(has_changed.mean(axis=0) < 0.2, min_step, 0), level % 1 == 0
    )


def _fit_relations(means: Floats, is_scored: Flags) -> dict[int, Floats]:
    """For each point that the others predict, the weights that give its distance from the prediction."""
    present = np.flatnonzero(np.isnan(means).mean(axis=0) < 0.1)
    rows = means[:, present][~np.isnan(means[:, present]).any(axis=1)]
    if len(rows) < 4 * SMOOTHING_ROWS:
        return {}
    spread = rows.std(axis=0)
    has_variance = spread > 1e-9 * abs(rows).max(axis=0)
    columns, spread = present[has_variance], spread[has_variance]
    standard = (rows[:, has_variance] - rows[:, has_variance].mean(axis=0)) / spread
    # Two-fold cross-validation rejects points that only drift together.
    halves = np.array_split(standard, 2)
    is_valid = is_scored[columns]
    for fitted, held_out in (halves, halves[::-1]):
        residuals = (held_out - fitted.mean(axis=0)) @ _compute_residual_weights(fitted)
        is_valid = is_valid & ((residuals**2).mean(axis=0) < MAX_RESIDUAL_FRACTION * held_out.var(axis=0))
    weights = np.zeros((len(is_scored), len(columns)))
    weights[columns] = _compute_residual_weights(standard) * spread / spread[:, None]
    return {int(columns[index]): weights[:, index] for index in np.flatnonzero(is_valid)}


def _compute_residual_weights(rows: Floats) -> Floats:
    """Column j gives the residual of point j after its regression on all the others."""
    centred = rows - rows.mean(axis=0)
    precision = np.linalg.inv(centred.T @ centred / len(rows) + RIDGE * np.eye(rows.shape[1]))
    return np.asarray(precision / np.diag(precision))
