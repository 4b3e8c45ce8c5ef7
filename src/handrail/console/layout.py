"""Computes the 3D positions of devices and areas, in metres east, north and up.

Devices without a configured position form one schematic grid per area, south of the others. The plant file
defines no walls, so an area's floor is the bounding box of its devices.
"""

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass

from handrail.plant.plant import Plant

Position = tuple[float, float, float]

# The median distance between neighbouring devices, in layout units.
_DEVICE_SPACING_UNITS = 8
_MARGIN, _GAP, _MAX_GROWTH = 3.0, 1.0, 12
# Floor expansion is O(n²), and only cosmetic.
_MAX_EXPANDED_FLOORS = 40


@dataclass
class Floor:
    area: str | None
    sides: list[float]  # West, south, east, north.
    level: float
    schematic: bool

    def overlaps(self, other: Floor, gap: float = 0) -> bool:
        a, b = self.sides, other.sides
        return a[0] < b[2] + gap and b[0] < a[2] + gap and a[1] < b[3] + gap and b[1] < a[3] + gap


@dataclass
class Layout:
    positions: dict[str, Position]
    floors: list[Floor]
    unit: float  # The size of a device's symbol.


def compute_layout(plant: Plant) -> Layout:
    positioned_devices: dict[str | None, dict[str, Position]] = defaultdict(dict)
    unpositioned_devices: dict[str | None, list[str]] = defaultdict(list)
    for name, device in plant.devices.items():
        if device.position is None:
            unpositioned_devices[device.area].append(name)
        else:
            east, north, up = (*device.position, 0.0)[:3]
            positioned_devices[device.area][name] = east, north, up
    positions = {
        name: position for devices in positioned_devices.values() for name, position in devices.items()
    }
    unit = _compute_unit(list(positions.values()))
    floors = [
        _build_bounding_floor(area, list(devices.values()), unit)
        for area, devices in positioned_devices.items()
    ]
    if 0 < len(floors) <= _MAX_EXPANDED_FLOORS:
        _expand_floors(floors, unit)
    layout = Layout(positions, floors, unit)
    _add_schematic(layout, unpositioned_devices)
    return layout


def _compute_unit(positions: list[Position]) -> float:
    points = sorted({position[:2] for position in positions})
    if len(points) < 2:
        return 1.0
    sample = points[:: max(1, len(points) // 30)]
    nearest = sorted(min(math.dist(point, other) for other in points if other != point) for point in sample)
    return nearest[len(nearest) // 2] / _DEVICE_SPACING_UNITS


def _build_bounding_floor(area: str | None, positions: list[Position], unit: float) -> Floor:
    east, north, up = zip(*positions, strict=True)
    margin = _MARGIN * unit
    sides = [min(east) - margin, min(north) - margin, max(east) + margin, max(north) + margin]
    return Floor(area, sides, min(up), schematic=False)


def _expand_floors(floors: list[Floor], unit: float) -> None:
    """If no floors overlap, moves them to ground level and expands them until they are adjacent."""
    if any(a.overlaps(b) for a, b in itertools.combinations(floors, 2)):
        return
    ground_level = min(0.0, *(floor.level for floor in floors))
    bounds = [
        aggregate(floor.sides[side] for floor in floors)
        for side, aggregate in enumerate((min, min, max, max))
    ]
    for _, floor, side in itertools.product(range(2 * _MAX_GROWTH), floors, range(4)):
        previous_side, direction = floor.sides[side], -1 if side < 2 else 1
        floor.level = ground_level
        floor.sides[side] = direction * min(
            direction * previous_side + unit / 2, direction * bounds[side] + unit
        )
        if any(floor.overlaps(other, _GAP * unit) for other in floors if other is not floor):
            floor.sides[side] = previous_side


def _add_schematic(layout: Layout, unpositioned_devices: dict[str | None, list[str]]) -> None:
    pitch, gap = _DEVICE_SPACING_UNITS * layout.unit, 2 * _GAP * layout.unit
    columns = {area: math.ceil(math.sqrt(len(names))) for area, names in unpositioned_devices.items()}
    width = 1.3 * math.sqrt(sum((count * pitch + gap) ** 2 for count in columns.values()))
    start = min((floor.sides[0] for floor in layout.floors), default=0.0)
    west, north = start, min((floor.sides[1] for floor in layout.floors), default=0.0) - pitch
    min_south = north
    for area, names in sorted(unpositioned_devices.items(), key=lambda item: -len(item[1])):
        column_count = columns[area]
        if west > start and west + column_count * pitch > start + width:
            west, north = start, min_south - gap
        for index, name in enumerate(names):
            row, column = divmod(index, column_count)
            layout.positions[name] = west + (column + 0.5) * pitch, north - (row + 0.5) * pitch, 0.0
        south = north - math.ceil(len(names) / column_count) * pitch
        layout.floors.append(
            Floor(area, [west, south, west + column_count * pitch, north], 0.0, schematic=True)
        )
        west, min_south = west + column_count * pitch + gap, min(min_south, south)
