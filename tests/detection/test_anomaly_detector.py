import numpy as np
import pytest

from handrail.detection.anomaly_detector import TrainingConfig
from handrail.detection.detector import Detector
from handrail.detection.findings import SignalChannel

NAMES = ("flow", "power", "pressure", "vibration")
TRAINED = TrainingConfig(1500, is_continuous=False)
FAULT = slice(2000, 2400)


def generate_pump_rows(rows=3000):
    """Three points follow a load that swings widely; the fourth is steady."""
    load = np.sin(np.arange(rows) * 2 * np.pi / 300)
    noise = np.random.default_rng(1).normal(size=(rows, 4)) * (0.5, 0.1, 1, 0.05)
    return np.column_stack([50 + 20 * load, 10 + 3 * load, 200 + 30 * load, np.full(rows, 5)]) + noise


def detect_episodes(values, learning=TRAINED, channels=None, batch=None):
    detector = Detector(channels or [SignalChannel(name) for name in NAMES], learning)
    times, batch = 60.0 * np.arange(len(values)), batch or len(values)
    batches = (slice(start, start + batch) for start in range(0, len(values), batch))
    return [episode for rows in batches for episode in detector.process_rows(times[rows], values[rows])]


def get_episode_spans(found):
    return [(episode.first_row, episode.last_row, episode.finding.points) for episode in found]


@pytest.mark.parametrize("learning", [TRAINED, TrainingConfig()])
def test_healthy_device_has_no_findings(learning):
    assert detect_episodes(generate_pump_rows(20_000), learning) == []


def test_deviation_finding_reports_point_and_magnitude():
    values = generate_pump_rows()
    values[FAULT, 3] += 1
    (episode,) = detect_episodes(values)
    (evidence,) = episode.finding.evidence
    assert 2000 <= episode.first_row <= 2003
    assert 2399 <= episode.last_row <= 2405
    assert (evidence.point, round(evidence.value, 1), round(evidence.expected, 1)) == ("vibration", 6, 5)


def test_in_range_point_is_detected_when_inconsistent_with_correlated_points():
    values = generate_pump_rows()
    values[FAULT, 1] = 10 + 0.6 * (values[FAULT, 1] - 10)
    found = detect_episodes(values)
    assert {episode.finding.points for episode in found} == {("power",)}
    assert all(2000 <= episode.first_row < 2400 for episode in found)


def test_sustained_drift_is_detected():
    values = generate_pump_rows(30_000)
    values[:, 3] += np.maximum(np.arange(30_000) - 2000, 0) * 2e-5
    assert get_episode_spans(detect_episodes(values))[-1][1:] == (29_999, ("vibration",))


def test_frozen_reading_is_detected():
    values = generate_pump_rows()
    values[FAULT, 3] = 5
    (episode,) = detect_episodes(values)
    assert (episode.finding.code, episode.first_row, episode.last_row) == ("frozen", 2040, 2399)


def test_missing_readings_neither_cause_nor_mask_findings():
    values = generate_pump_rows()
    values[1800:2600, 0] = values[::50, 1] = np.nan
    values[FAULT, 3] += 1
    assert [points for *_, points in get_episode_spans(detect_episodes(values))] == [("vibration",)]


def test_point_without_readings_is_ignored():
    values = generate_pump_rows()
    values[:, 2] = np.nan
    assert detect_episodes(values) == []


def test_baseline_is_refitted_after_setting_change_and_detects_later_fault():
    values = np.column_stack([generate_pump_rows(6000), np.where(np.arange(6000) < 2000, 40, 60)])
    values[2000:, 3] += 2
    values[5000:5200, 3] += 1
    channels = [*map(SignalChannel, NAMES), SignalChannel("speed", setting=True)]
    (episode,) = detect_episodes(values, channels=channels)
    assert 5000 <= episode.first_row <= 5003


@pytest.mark.parametrize("learning", [TRAINED, TrainingConfig()])
def test_results_are_independent_of_later_rows_and_batch_size(learning):
    values = generate_pump_rows()
    values[FAULT, 1] += np.linspace(0, 2, 400)
    values[2600:2700, 3] = 7
    whole = get_episode_spans(detect_episodes(values, learning))
    assert len(whole) >= 2
    for batch in (3, 37):
        assert get_episode_spans(detect_episodes(values, learning, batch=batch)) == whole
    for end in (1900, whole[0][0], whole[0][0] + 1, 2300, 2650):
        cut = [(first, min(last, end - 1)) for first, last, _ in whole if first < end]
        assert [span[:2] for span in get_episode_spans(detect_episodes(values[:end], learning))] == cut
