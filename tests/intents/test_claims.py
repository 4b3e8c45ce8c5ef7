import pytest

from handrail.intents.claims import contains_claim, remove_claims
from handrail.plant.plant import Plant


@pytest.mark.parametrize(
    "text",
    [
        "Done.",
        "Sure, all set!",
        "I've set the fan to 85.",
        "I will raise it to 60.",
        "OK, I went ahead and stopped the pump.",
        "The fan has been set to 85%.",
        "The valve was closed.",
        "Fan speed increased to 60%.",
        "Fan set to 55.",
        "Setting ahu-3 to 55.",
        "Turned off ahu-3.",
        "Locked the door.",
        "The fan is now at 85%.",
        "No problem, I lowered it.",
        "I could not reach ahu-2, but I stopped the pump.",
        "ahu-3 → 85 ✅",
        "He subido el ventilador al 60.",
        "Ya está.",
        "Lo puse a 55.",
        "Se ha cerrado la válvula.",
        "Voy a parar la bomba.",
        "Ventilador ajustado al 55 %.",
        "Apagando la luz.",
    ],
)
def test_claim_or_promise_is_removed(text):
    assert contains_claim(text)
    assert remove_claims(f"The supply air is at 18.2 °C. {text}") == "The supply air is at 18.2 °C."


@pytest.mark.parametrize(
    "text",
    [
        "ahu-3's fan is at 50%.",
        "The setpoint is set to 21 °C.",
        "The door is locked, and the pump is running.",
        "I see that the pump is stopped.",
        "The temperature dropped from 19 to 18.2 °C.",
        "It has been steady for an hour.",
        "I did not change anything.",
        "I cannot set that, so nothing is sent.",
        "Shall I set it to 55?",
        "La temperatura ha subido de 18 a 19 °C.",
        "Se ha mantenido estable.",
        "La válvula está cerrada.",
        "No he cambiado nada.",
    ],
)
def test_reading_refusal_or_offer_is_kept(text):
    assert remove_claims(text) == text


def test_plant_names_are_not_claims():
    vent = {"points": {"opening_pct": {"type": "integer"}}}
    names = Plant(
        kinds={"vent": vent}, devices={"v": {"kind": "vent", "topic": "v", "name": "Cooling vent"}}
    ).name_vocabulary
    reading = "Cooling vent [v]: opening 45 %."
    assert remove_claims(f"{reading} Opening the vent. I am opening v.", names) == reading
