"""Finds "at 18:00", "in ten minutes" or "for two hours" in a message, and resolves it in a time zone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from handrail.intents.tokens import Token
from handrail.plant.timing import ChangeTiming

_WEEKDAYS = "monday|lunes tuesday|martes wednesday|miercoles thursday|jueves friday|viernes saturday|sabado"
_WEEKDAY_INDEX = {
    name: index
    for index, names in enumerate([*_WEEKDAYS.split(), "sunday|domingo"])
    for name in names.split("|")
}
# The patterns run on token texts that are joined by single spaces, with numbers in digits.
_DURATION = r"""
    (?: (?P<half_hour>half\ an\ hour | media\ hora)
      | (?P<amount>\d{1,4}(?:[.,]\d\d?)? | an? | una?)
        \ (?P<unit>hours?|hrs?|horas?|h | minutes?|minutos?|mins? | seconds?|segundos? | days?|dias?)
        (?: (?P<and_half>\ and\ a\ half | \ y\ medi[ao])
          | \ (?:and\ |y\ )?(?P<minutes>\d\d?)\ (?:minutes?|minutos?|mins?) )?
    )\b"""
_DAY = rf"""today|hoy|tonight|this\ (?:morning|afternoon|evening)|esta\ (?:manana|tarde|noche)
    | (?:pasado\ )?manana(?:\ por\ la\ (?:manana|tarde|noche))?
    | (?:the\ day\ after\ )?tomorrow(?:\ (?:morning|afternoon|evening|night))?
    | (?:on\ |el\ )?(?:{"|".join(_WEEKDAY_INDEX)})"""
_DELAY = re.compile(rf"\b(?:in|en|dentro\ de)\ {_DURATION}", re.VERBOSE)
_LENGTH = re.compile(rf"\b(?:for|durante|por)\ (?:the\ next\ )?{_DURATION}", re.VERBOSE)
_CLOCK = re.compile(
    rf"""\b(?:(?P<day>{_DAY})\ )? (?:(?P<until>until|till|hasta)|at|al?)\ (?P<article>las?\ |el\ )?
    (?: (?P<named>noon|midnight|mediodia|medianoche)
      | (?P<hour>[01]?\d|2[0-4])(?::(?P<minute>[0-5]\d) | \ y\ (?P<fraction>media|cuarto))?
        (?![.,:]?\d|\ [%°]) (?P<hour_suffix>\ (?:h|horas))?
        (?:\ (?P<period>am|pm
              | (?:de\ la|in\ the)\ (?:manana|madrugada|tarde|noche|morning|afternoon|evening)))?
    )(?:\ (?P<trailing_day>{_DAY}))?\b""",
    re.VERBOSE,
)
_SECONDS_BY_INITIAL = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_NIGHT_END_HOUR = 6


@dataclass(frozen=True)
class TimePhrases:
    timing: ChangeTiming
    token_indexes: frozenset[int]


def find_time_phrases(tokens: Sequence[Token], zone: ZoneInfo, now: float) -> TimePhrases | None:
    """None unless the message has at most one start and at most one end, and one of them."""
    text = " ".join(token.text for token in tokens)
    clocks = [match for match in _CLOCK.finditer(text) if _is_clock_time(match)]
    starts = [match for match in clocks if not match["until"]] + [*_DELAY.finditer(text)]
    ends = [match for match in clocks if match["until"]] + [*_LENGTH.finditer(text)]
    if (
        not (starts or ends)
        or len(starts) > 1
        or len(ends) > 1
        or any(m["day"] and m["trailing_day"] for m in clocks)
    ):
        return None
    start, is_start_guessed = _resolve_time(starts[0], zone, now, now) if starts else (None, False)
    end, is_end_guessed = _resolve_time(ends[0], zone, now, start or now) if ends else (None, False)
    indexes = frozenset(
        index
        for match in starts + ends
        for index in range(text.count(" ", 0, match.start()), text.count(" ", 0, match.end()) + 1)
    )
    duration = None if end is None else end - (start or now)
    return TimePhrases(ChangeTiming(start, duration, is_start_guessed or is_end_guessed), indexes)


def find_future_day(tokens: Sequence[Token]) -> str:
    """A word such as "tomorrow" or "Friday", which with no hour is too vague to schedule."""
    return next((token.text for token in tokens if token.text in ("tomorrow", *_WEEKDAY_INDEX)), "")


def _is_clock_time(match: re.Match[str]) -> bool:
    """The number in "at 20" is a value."""
    is_spanish_hour = (match["article"] or "").startswith("la")
    return is_spanish_hour or any(
        match[part] for part in ("day", "trailing_day", "named", "minute", "period")
    )


def _resolve_time(match: re.Match[str], zone: ZoneInfo, now: float, after: float) -> tuple[float, bool]:
    """The timestamp, and whether it is a guess. A named day counts from `now`, and is kept even if past."""
    if match.re is not _CLOCK:
        return after + _get_duration(match), False
    day = match["day"] or match["trailing_day"] or ""
    origin = datetime.fromtimestamp(now if day else after, zone)
    minute = int(match["minute"] or {"media": 30, "cuarto": 15}.get(match["fraction"], 0))
    hours = _get_candidate_hours(match, day)
    candidates = sorted(
        ((datetime.combine(each, time(), zone) + timedelta(hours=hour, minutes=minute)).timestamp(), hour)
        for hour in hours
        for each in _get_candidate_dates(day, hour, origin)
    )
    timestamp, hour = next((pair for pair in candidates if pair[0] > after), candidates[-1])
    # With no day, the literal hour is certain only when it is also the next one.
    is_hour_guessed = len(hours) > 1 and (hour != hours[0] or bool(day))
    # Just after midnight, "tomorrow" often means the coming morning.
    return timestamp, is_hour_guessed or (_is_tomorrow(day) and origin.hour < _NIGHT_END_HOUR)


def _is_tomorrow(day: str) -> bool:
    return "tomorrow" in day or day.startswith(("manana", "pasado"))


def _get_candidate_dates(day: str, hour: int, now: datetime) -> list[date]:
    offsets = [0] if day else [0, 1]
    if _is_tomorrow(day):
        offsets = [2 if day.startswith(("the day", "pasado")) else 1]
    elif (weekday := _WEEKDAY_INDEX.get(day.rpartition(" ")[2])) is not None:
        offsets = [(weekday - now.weekday()) % 7 + week for week in (0, 7)]
    # A night continues past midnight, unless the message itself was written after midnight.
    if day.endswith(("night", "noche")) and hour < _NIGHT_END_HOUR:
        offsets = [offset + (offset > 0 or now.hour >= _NIGHT_END_HOUR) for offset in offsets]
    return [now.date() + timedelta(offset) for offset in offsets]


def _get_candidate_hours(match: re.Match[str], day: str) -> tuple[int, ...]:
    """The literal hour comes first. Hour 24 is the end of the day."""
    period = match["period"] or ("" if day in ("manana", "pasado manana") else day)
    is_night = period.endswith(("night", "noche"))
    if match["named"] in ("noon", "mediodia"):
        return (12,)
    if match["named"]:
        return (0,) if is_night else (24, 0) if day else (24,)
    hour = int(match["hour"])
    if hour > 12:
        return (hour,)
    if is_night:  # At 5, it is as likely the evening as the end of the night.
        return (
            (hour + 12, hour)
            if hour in (4, 5)
            else (hour % 12 + (12 if _NIGHT_END_HOUR <= hour < 12 else 0),)
        )
    if period.endswith("evening") and hour == 12:
        return 24, 12
    if period.endswith(("pm", "tarde", "evening", "afternoon")):
        return (hour % 12 + 12,)
    if period.endswith(("am", "madrugada")):
        return (hour % 12,)
    if period.endswith(("manana", "morning")) or match["hour_suffix"] or match["hour"].startswith("0"):
        return (hour,)
    return hour, hour + 12


def _get_duration(match: re.Match[str]) -> float:
    if match["half_hour"]:
        return 1800
    amount = float(match["amount"].replace(",", ".")) if match["amount"][0].isdigit() else 1
    amount += 0.5 * bool(match["and_half"])
    return amount * _SECONDS_BY_INITIAL[match["unit"][0]] + 60 * int(match["minutes"] or 0)
