"""Lenient parsing of device payloads: numbers as text, ON for true, NaN for a failed sensor."""

import re
from datetime import datetime
from typing import Any

import msgspec

from handrail.plant.kinds import Point
from handrail.plant.readings import Value

MAX_PAYLOAD_BYTES = 256 * 1024
MAX_TEXT_LENGTH = 1000
# A device timestamp this close to the local clock is replaced by the arrival time.
CLOCK_TOLERANCE_S = 2.0
MAX_CLOCK_LEAD_S = 60.0
MIN_CLOCK_TIME = 1e9

_decode_object = msgspec.json.Decoder(dict[str, Any]).decode
# String literals are matched first and preserved, so that "nan" inside one is not replaced.
_NOT_A_NUMBER = re.compile(rb'("(?:[^"\\]|\\.)*+"?)|[-+]?\b(?:nan|inf(?:inity)?)\b', re.IGNORECASE)
# With three digits after it, a comma could as well mark thousands.
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d+,\d\d?\s*")


class PayloadError(Exception):
    pass


class PartialPayloadError(PayloadError):
    """Some values are invalid. `document` has None for those, and the others are usable."""

    def __init__(self, document: Any) -> None:
        super().__init__("it holds nan or inf, which JSON does not allow")
        self.document = document


def decode_object(payload: bytes) -> dict[str, Any]:
    if len(payload) <= MAX_PAYLOAD_BYTES:
        try:
            return _decode_object(payload)
        except msgspec.DecodeError, RecursionError, UnicodeDecodeError:
            pass
    document: dict[str, Any] = decode_json(payload, dict[str, Any])
    return document


def decode_json(payload: bytes, target_type: Any = Any, limit: int = MAX_PAYLOAD_BYTES) -> Any:
    if len(payload) > limit:
        raise PayloadError(f"larger than {limit // 1024} kB")
    payload = payload.rstrip(b"\0")  # C firmware often includes the NUL terminator.
    try:
        try:
            return msgspec.json.decode(payload, type=target_type)
        except msgspec.DecodeError:
            repaired = _NOT_A_NUMBER.sub(lambda match: match[1] or b"null", payload)
            raise PartialPayloadError(msgspec.json.decode(repaired, type=target_type)) from None
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise PayloadError(str(error)) from None


def decode_text(payload: bytes) -> str:
    return payload[:MAX_PAYLOAD_BYTES].decode(errors="replace").strip("\0 \t\r\n")


def coerce_value(point: Point, raw: object) -> Value | None:
    """The reported value as the point's type, or None when it is not one."""
    if isinstance(raw, str):
        text = raw[:MAX_TEXT_LENGTH]
        has_decimal_comma = point.is_numeric and "," in text and _DECIMAL_COMMA.fullmatch(text)
        return point.parse_value(text.replace(",", ".") if has_decimal_comma else text)
    if isinstance(raw, bool):
        return (
            raw
            if point.type == "boolean"
            else None
            if point.is_numeric
            else point.parse_value(str(raw).lower())
        )
    if isinstance(raw, int | float):
        if point.is_numeric:
            return raw if abs(raw) < 1e300 else None
        return point.parse_value(str(point.normalize_value(raw)))
    return None


def parse_timestamp(raw_timestamp: object) -> float | None:
    """Parses Unix seconds or milliseconds, or ISO 8601. Returns None for a time without a time zone."""
    if isinstance(raw_timestamp, str):
        try:
            raw_timestamp = float(raw_timestamp)
        except ValueError:
            try:
                parsed = datetime.fromisoformat(str(raw_timestamp))
            except ValueError:
                return None
            return parsed.timestamp() if parsed.tzinfo else None
    if (
        isinstance(raw_timestamp, bool)
        or not isinstance(raw_timestamp, int | float)
        or not abs(raw_timestamp) <= 1e20
    ):
        return None
    return (
        raw_timestamp if MIN_CLOCK_TIME < raw_timestamp < 1e11 else raw_timestamp / 1000
    )  # Seconds, where they cannot be milliseconds.


def parse_clock_time(raw_timestamp: object) -> float | None:
    """Like `parse_timestamp`, but None for an unset device clock, which counts from 1970."""
    timestamp = parse_timestamp(raw_timestamp)
    return timestamp if timestamp is not None and timestamp > MIN_CLOCK_TIME else None


def resolve_report_time(raw_timestamp: object, arrival_time: float | None, now: float) -> float | None:
    """The time at which a report was valid. `arrival_time` is None for a retained message."""
    timestamp = parse_timestamp(raw_timestamp)
    if (
        timestamp is None
        or timestamp > now + MAX_CLOCK_LEAD_S
        or (arrival_time is not None and timestamp > now - CLOCK_TOLERANCE_S)
    ):
        return arrival_time
    # A retained time in the future is from a fast clock, so it cannot show that the report is recent.
    return None if timestamp > now + CLOCK_TOLERANCE_S else min(timestamp, now)
