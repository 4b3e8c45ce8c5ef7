"""Prints open-fdd's verdict on each row of one LBNL file. Run by lbnl.py, in a Python of its own."""

import json
import sys

import pandas as pd
from open_fdd.rules import run_rule

ROLES = {
    "Supply Air Temperature": "discharge-air-temp",
    "Supply Air Temperature Set Point": "discharge-air-temp-sp",
    "Outdoor Air Temperature": "outside-air-temp",
    "Mixed Air Temperature": "mixed-air-temp",
    "Return Air Temperature": "return-air-temp",
    "Supply Air Fan Status": "fan-status",
    "Supply Air Fan Speed Control Signal": "fan-cmd",
    "Outdoor Air Damper Control Signal": "outside-air-damper",
    "Cooling Coil Valve Control Signal": "cooling-valve",
    "Heating Coil Valve Control Signal": "heating-valve",
    "Supply Air Duct Static Pressure Set Point": "duct-static-pressure-sp",
    "Supply Air Duct Static Pressure": "duct-static-pressure",
    "Occupancy Mode Indicator": "occupied",
}
GUIDELINE = [f"FC{number}" for number in range(1, 16)]
# Its defaults confirm a fault in 5 or 10 minutes, so it also runs with the guideline's delay.
RUNS = {"open-fdd, FC1 to FC15": {}, "open-fdd, FC1 to FC15, 30 min delay": {"confirm_min": 30}}


def load_frame(path: str) -> pd.DataFrame:
    table = pd.read_csv(path, index_col=0, parse_dates=True, na_values="#VALUE!")
    table = table.rename(columns=lambda name: name.strip().removeprefix("AHU: "))
    frame = table.rename(columns=ROLES).filter(ROLES.values())
    if "discharge-air-temp-sp" not in frame:  # It takes one set point, so it gets the one in force.
        heating, cooling = (
            table[f"Supply Air Temperature {side} Set Point"] for side in ("Heating", "Cooling")
        )
        frame["discharge-air-temp-sp"] = heating.where(frame["heating-valve"] > 0.01, cooling)
    frame.attrs.update(equipment_id="AHU_1", equipment_type="AHU")
    return frame


def compute_fault_flags(frame: pd.DataFrame, settings: dict[str, int]) -> list[bool]:
    flags = pd.Series(False, index=frame.index)
    for rule in GUIDELINE:
        result = run_rule(rule, frame, settings, poll_seconds=60)
        if result.status == "ERROR":
            sys.exit(f"{rule}: {result.notes}")
        if result.status == "FAULT":
            flags |= result.confirmed_fault
    return flags.tolist()


if __name__ == "__main__":
    readings = load_frame(sys.argv[1])
    json.dump({name: compute_fault_flags(readings, settings) for name, settings in RUNS.items()}, sys.stdout)
