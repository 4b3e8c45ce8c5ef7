from importlib.resources import files

import pytest

from handrail.agent.eval.trials import load_trials
from handrail.plant.site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    site.plant_file.write_bytes(files("handrail.simulator").joinpath("demo.yaml").read_bytes())
    return site


@pytest.fixture
def make_trials(site):
    """Each argument is the inside of one case's mapping."""

    def load(*cases):
        path = site.directory / "cases.yaml"
        lines = ["state: {ahu-2: {fan_speed_pct: 50}, ahu-3: {fan_speed_pct: 50}}", "cases:"]
        lines += [f"  - {{id: case-{index}, {case}}}" for index, case in enumerate(cases)]
        path.write_text("\n".join(lines), encoding="utf-8")
        return load_trials([path], site)

    return load
