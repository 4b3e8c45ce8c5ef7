"""Causal array operations. NaN is a missing value."""

import numpy as np
from numpy.typing import NDArray

from handrail.detection.findings import Flags, Floats


def compute_trailing_mean(values: Floats, starts: NDArray[np.intp]) -> Floats:
    """For each of the last `len(starts)` rows, the mean of the rows from its start up to itself."""
    is_valid = ~np.isnan(values)
    sums, counts = np.zeros((2, len(values) + 1, values.shape[1]))
    np.cumsum(np.where(is_valid, values, 0), axis=0, out=sums[1:])
    np.cumsum(is_valid, axis=0, out=counts[1:])
    first = len(values) - len(starts)
    means = (sums[first + 1 :] - sums[starts]) / np.maximum(counts[first + 1 :] - counts[starts], 1)
    return np.where(is_valid[first:], means, np.nan)


def forward_fill(values: Floats, mask: Flags, initial: float | Floats) -> Floats:
    """For each row, `values` at the latest row where `mask` is true, or `initial` if there is none."""
    rows = np.arange(len(mask)).reshape(-1, *[1] * (mask.ndim - 1))
    latest = np.maximum.accumulate(np.where(mask, rows, -1), axis=0)
    filled = np.take_along_axis(np.broadcast_to(values, mask.shape), np.maximum(latest, 0), axis=0)
    return np.where(latest < 0, initial, filled)


def shift_rows(values: Floats, initial: float | Floats) -> Floats:
    shifted = np.roll(values, 1, axis=0)
    shifted[0] = initial
    return shifted
