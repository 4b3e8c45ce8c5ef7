"""Runs the detectors over a whole trend."""

from dataclasses import dataclass

from handrail.detection.anomaly_detector import TrainingConfig
from handrail.detection.detector import Detector
from handrail.detection.findings import Episode
from handrail.detection.trends.loader import TrendTable
from handrail.errors import HandrailError


@dataclass(frozen=True)
class TrendAnalysis:
    trend: TrendTable
    episodes: list[Episode]
    training_rows: int
    notes: list[str]

    def serialize_episode(self, episode: Episode) -> dict[str, object]:
        first, last = sorted(map(self.trend.get_file_row, (episode.first_row, episode.last_row)))
        finding = episode.finding
        return {
            "first_row": first,
            "last_row": last,
            "start": self.trend.format_timestamp(episode.first_row),
            "end": self.trend.format_timestamp(episode.last_row),
            "finding": finding.text.en,
            "points": list(finding.points),
            "code": finding.code,
            "evidence": [
                {"point": item.point, "value": item.value, "expected": item.expected, "unit": item.unit}
                for item in finding.evidence
            ],
        }


def analyze_trend(trend: TrendTable, train_rows: int | None = None, delay_s: float = 1800) -> TrendAnalysis:
    row_count, notes = len(trend.values), list(trend.notes)
    roles = [f"{channel.role} = {channel.name}" for channel in trend.channels if channel.role]
    if train_rows is not None and train_rows > row_count:
        raise HandrailError(
            f"--train-rows is {train_rows}, but {trend.name} has only {row_count} rows of readings."
        )
    training_config = (
        TrainingConfig(train_rows, is_continuous=False) if train_rows else None if roles else TrainingConfig()
    )
    if training_config and not train_rows and row_count <= training_config.rows:
        raise HandrailError(
            f"{trend.name} has {row_count} rows, and the first {training_config.rows} are for learning. "
            "Say how many of its first rows are normal with --train-rows."
        )
    detector = Detector(trend.channels, training_config, delay_s)
    episodes = detector.process_rows(trend.seconds, trend.values)
    if roles:
        notes.append(f"The air handler rules ran with {'; '.join(roles)}.")
    if training_config and detector.anomaly_detector:
        suffix = ", and went on learning from normal rows" if training_config.is_continuous else ""
        notes.append(f"Learned from the first {training_config.rows} rows{suffix}.")
        if unscored_count := row_count - training_config.rows - detector.anomaly_detector.scored_row_count:
            settings = ", ".join(channel.name for channel in trend.channels if channel.setting)
            notes.append(
                f"{unscored_count} more rows went to learning anew, after a setting changed ({settings})."
            )
    else:
        notes.append("To look for departures from learned behaviour too, pass --train-rows.")
    return TrendAnalysis(trend, episodes, training_config.rows if training_config else 0, notes)
