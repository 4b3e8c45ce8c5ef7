"""A real site directory, whose plant.yaml is edited and applied through the product's own code."""

import tempfile
from pathlib import Path

from handrail.cli.plant_monitor import PlantFileMonitor
from handrail.plant.apply import apply_edit, read_edit
from handrail.plant.site import Site

_SHARED_MEMORY = Path("/dev/shm")  # Where it exists, fsync costs nothing.


class SiteDirectory:
    def __init__(self, content: bytes) -> None:
        self._directory = tempfile.TemporaryDirectory(dir=_SHARED_MEMORY if _SHARED_MEMORY.is_dir() else None)
        self._path = Path(self._directory.name)
        self.save_plant_file(content)
        self.site = PlantFileMonitor(self._path).site

    def save_plant_file(self, content: bytes) -> None:
        Site(self._path).plant_file.write_bytes(content)

    def apply_plant_file(self) -> None:
        apply_edit(read_edit(Site(self._path)), applied_by="ana")

    def select_site(self) -> bool:
        """Returns whether the roles now reload, on the new `site`."""
        previous, selected = self.site, PlantFileMonitor(self._path).site
        if selected.plant_source != previous.plant_source:
            self.site = selected
        return self.site is not previous

    def remove(self) -> None:
        self._directory.cleanup()
