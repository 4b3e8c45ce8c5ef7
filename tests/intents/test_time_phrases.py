from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from handrail.intents.time_phrases import find_time_phrases
from handrail.intents.tokens import normalize_text, tokenize
from handrail.intents.vocabulary import detect_language

ZONE = ZoneInfo("Europe/Madrid")


def find_timing(text, now):
    """`now` is a day of March 2027, when the 10th is a Wednesday, and a time."""
    timestamp = datetime.fromisoformat(f"2027-03-{now}").replace(tzinfo=ZONE).timestamp()
    phrases = find_time_phrases(tokenize(normalize_text(text), detect_language(text, "en")), ZONE, timestamp)
    return phrases and phrases.timing


@pytest.mark.parametrize(
    ("text", "now", "expected", "is_guessed"),
    [
        ("at 18:00", "10 10:00", "10 18:00", False),
        ("at 6 pm", "10 21:00", "11 18:00", False),
        ("tonight at 8", "10 10:00", "10 20:00", False),
        # In the past, so that the gate refuses it.
        ("tonight at 8", "10 21:00", "10 20:00", False),
        ("esta tarde a las 5", "10 21:00", "10 17:00", False),
        ("this morning at 9", "10 10:00", "10 09:00", False),
        ("tonight at 2", "10 21:00", "11 02:00", False),
        ("tonight at 2", "11 00:30", "11 02:00", False),
        ("tonight at midnight", "10 21:00", "11 00:00", False),
        ("tomorrow night at 1", "10 10:00", "12 01:00", False),
        ("tomorrow at 07:30", "10 10:00", "11 07:30", False),
        ("tomorrow at 07:30", "10 00:30", "11 07:30", True),
        ("mañana a las 7", "10 10:00", "11 07:00", True),
        ("pasado mañana a las 7 de la mañana", "10 10:00", "12 07:00", False),
        ("a las 6 y media de la tarde", "10 10:00", "10 18:30", False),
        ("a las once de la mañana", "10 10:00", "10 11:00", False),
        ("at 7:30", "10 10:00", "10 19:30", True),
        ("on Friday at noon", "10 10:00", "12 12:00", False),
        ("el miércoles a las 09:00", "10 10:00", "17 09:00", False),
        ("at 06:30 pm", "10 10:00", "10 18:30", False),
        ("a las 08:00 de la tarde", "10 10:00", "10 20:00", False),
        ("tomorrow at 24:00", "10 10:00", "12 00:00", False),
        ("at midnight", "10 10:00", "11 00:00", False),
        ("today at midnight", "10 10:00", "11 00:00", True),
        ("tonight at 5", "10 10:00", "10 17:00", True),
        ("in half an hour", "10 10:00", "10 10:30", False),
        ("dentro de veinte minutos", "10 10:00", "10 10:20", False),
    ],
)
def test_start_resolves_to_the_named_day(text, now, expected, is_guessed):
    timing = find_timing(text, now)
    assert (f"{datetime.fromtimestamp(timing.at, ZONE):%d %H:%M}", timing.is_time_ambiguous) == (
        expected,
        is_guessed,
    )


@pytest.mark.parametrize(
    ("text", "now", "hours"),
    [
        ("for two hours", "10 10:00", 2),
        ("por una hora y media", "10 10:00", 1.5),
        ("tomorrow at 8am until 5pm tomorrow", "10 10:00", 9),
        ("until 15:00", "10 10:00", 5),
        ("at 22:00 until 06:00", "10 10:00", 8),
        ("until 06:00", "27 22:00", 7),  # The clocks go forward that night.
    ],
)
def test_duration_is_elapsed_time(text, now, hours):
    assert find_timing(text, now).duration_s == hours * 3600


@pytest.mark.parametrize("text", ["set it at 20", "pon la consigna a 18", "at 9:00 and at 17:00", "at 25:00"])
def test_value_or_second_start_is_no_time_phrase(text):
    assert find_timing(text, "10 10:00") is None
