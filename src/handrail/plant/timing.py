"""Cron schedules and timestamps in the plant's time zone."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

import msgspec
from cronsim import CronSim, CronSimError
from pydantic import AfterValidator

from handrail.plant.scalars import parse_duration

# A run that cannot start within this period after its due time is missed.
GRACE_PERIOD_S = 30
MAX_AHEAD_S = 366 * 86400


class ChangeTiming(msgspec.Struct, frozen=True):
    """The start time and duration of a change. The default is immediate and permanent."""

    at: float | None = None
    duration_s: float | None = msgspec.field(name="lasts", default=None)
    is_time_ambiguous: bool = msgspec.field(name="guessed", default=False)  # The request could mean AM or PM.


IMMEDIATE = ChangeTiming()


def iterate_run_times(cron: str, zone: ZoneInfo, after: float) -> Iterator[float]:
    """A time skipped by a DST transition runs right after it. A repeated time runs only once."""
    for run_time in CronSim(cron, datetime.fromtimestamp(after, zone)):
        # If `after` is in a repeated DST hour, CronSim also yields times from its first occurrence.
        if run_time.timestamp() > after:
            yield run_time.timestamp()


def format_timestamp(timestamp: float, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(timestamp, zone):%Y-%m-%d %H:%M}"


def parse_timestamp(text: str, zone: ZoneInfo, now: float) -> float:
    """Parses `18:00` (next occurrence), `2027-01-05 18:00` or `30m` (after `now`). Raises ValueError."""
    stripped = text.strip()
    try:
        if clock_match := re.fullmatch(r"(\d\d?):(\d\d)", stripped):
            today, time_of_day = (
                datetime.fromtimestamp(now, zone).date(),
                time(int(clock_match[1]), int(clock_match[2])),
            )
            candidates = (
                datetime.combine(today + timedelta(days), time_of_day, zone).timestamp() for days in (0, 1)
            )
            return next(candidate for candidate in candidates if candidate > now)
        if re.match(r"\d{4}-\d\d-\d\d[ T]\d", stripped):
            candidate = datetime.fromisoformat(stripped)
            return candidate.replace(tzinfo=candidate.tzinfo or zone).timestamp()
        return now + float(str(parse_duration(stripped)))
    except ValueError, OverflowError:
        raise ValueError(f"{text!r} is not like 18:00, 2027-01-05 18:00 or 30m.") from None


def _check_cron(cron: str) -> str:
    example = "write minute, hour, day, month and weekday, such as '0 7 * * mon-fri'"
    if len(cron.split()) != 5:
        raise ValueError(f"{cron!r} is not a cron line; {example}")
    try:
        next(iterate_run_times(cron, ZoneInfo("UTC"), 0))
    except (CronSimError, StopIteration) as error:
        raise ValueError(f"{cron!r}: {str(error).lower() or 'it never comes'}; {example}") from None
    return " ".join(cron.split())


Cron = Annotated[str, AfterValidator(_check_cron)]
