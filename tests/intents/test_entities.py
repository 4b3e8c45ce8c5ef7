import pytest

from handrail.intents.entities import EntityIndex
from handrail.intents.tokens import normalize_text, tokenize
from handrail.intents.vocabulary import detect_language
from handrail.plant.plant import Plant
from tests.support.sample_plant import INDEX


def link_text(text, index=INDEX):
    return [(sorted(m.devices), m.is_exact) for m in index.find_mentions(tokenize(normalize_text(text)))]


@pytest.mark.parametrize(
    ("text", "devices", "is_exact"),
    [
        ("AHU3", ["ahu-3"], True),
        ("ahu_13", ["ahu-13"], True),
        ("climatizadora tres", ["ahu-3"], True),
        ("the fan speed of the return pump", ["pump-2"], True),
        ("both pumps", ["pump-1", "pump-2"], True),
        ("ground floor lights", ["light-2", "light-3"], True),
        ("las luces del almacén", ["light-2", "light-3"], False),
        ("la bomba de retorno", ["pump-2"], False),
        ("the chiler", ["chiller-1"], False),
        ("the hall's unit", ["ahu-3"], False),
        ("ahu-9", [], True),
        ("pumps 1 and 9", [], True),
        ("the bathroom lights", [], False),
    ],
)
def test_reference_links_to_its_devices(text, devices, is_exact):
    assert link_text(text)[-1] == (devices, is_exact)


@pytest.mark.parametrize("text", ["pon la luz en 3", "set the light 3%", "pon la cámara a 5"])
def test_value_is_not_taken_for_a_device_number(text):
    assert len(link_text(text)[0][0]) > 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pump 2", ["pump-2"]),
        ("pump 2b", ["pump-2b"]),
        ("pump 7", ["P-007"]),
        ("line 2 pump 1", ["line-2-pump-1"]),
    ],
)
def test_similar_ids_stay_distinct(text, expected):
    devices = {
        name: {"kind": "pump", "topic": name} for name in ("pump-2", "pump-2b", "P-007", "line-2-pump-1")
    }
    index = EntityIndex(Plant(kinds={"pump": {"points": {"running": {"type": "boolean"}}}}, devices=devices))
    assert link_text(text, index) == [(expected, True)]


@pytest.mark.parametrize(
    ("text", "default", "expected"),
    [
        ("apaga la luz", "en", "es"),
        ("is the bomba running?", "es", "en"),
        ("ahu-3", "es", "es"),
        ("ahu-3", "en", "en"),
    ],
)
def test_language_follows_function_words(text, default, expected):
    assert detect_language(text, default) == expected


def test_unknown_id_with_a_one_letter_prefix_links_to_no_device():
    devices = {name: {"kind": "pump", "topic": name} for name in ("p-101", "p-102")}
    index = EntityIndex(Plant(kinds=INDEX.plant.kinds, devices=devices))
    assert link_text("stop p-103", index) == [([], False)]


def test_short_word_is_not_corrected_to_a_name():
    assert link_text("what a valve") != []
    assert link_text("what a value") == []
