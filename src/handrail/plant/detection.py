"""The `detect` block of a kind or a device: fault detection that needs no thresholds."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from handrail.plant.scalars import ConfigSection, CrossReferenceError, Duration, Name, StringList

AirHandlerRole = Literal[
    "supply_temp",
    "mixed_temp",
    "return_temp",
    "outdoor_temp",
    "supply_setpoint",
    "heating_setpoint",
    "cooling_setpoint",
    "cooling_coil_in",
    "cooling_coil_out",
    "heating_coil_in",
    "heating_coil_out",
    "duct_pressure",
    "duct_setpoint",
    "fan_speed",
    "cooling_valve",
    "heating_valve",
    "outdoor_damper",
    "min_outdoor_share",
    "fan_running",
    "occupied",
]


class DetectionConfig(ConfigSection):
    learn: Duration = 86400
    """How long to watch before judging. It should cover the device's usual cycle."""
    ignore: StringList = ()
    """Points to leave out."""
    air_handler: dict[AirHandlerRole, Name] = Field({})
    """The point that plays each role. It turns on the air handler rules that those roles allow."""
    delay: Duration = 1800
    """How long an air handler rule must hold, and how long the rules rest after a change of mode."""

    def check_point_references(self, points: Iterable[str]) -> None:
        point_names = set(points)
        for key, names in (("ignore", self.ignore), ("air_handler", self.air_handler.values())):
            for name in names:
                if name not in point_names:
                    raise CrossReferenceError(("detect", key), f"this kind has no point {name!r}")
