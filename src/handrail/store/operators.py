"""Looks up operators' current roles and areas, for processes that do no authentication."""

import logging
from pathlib import Path

import msgspec

from handrail.domain.principals import OperatorRole, Principal
from handrail.plant.site import Site

log = logging.getLogger(__name__)


class _Permissions(msgspec.Struct):
    role: OperatorRole
    areas: tuple[str, ...] = ()


_decode_operators = msgspec.json.Decoder(dict[str, _Permissions]).decode


def get_operators_path(site: Site) -> Path:
    return site.keys / "operators.json"


class OperatorDirectory:
    def __init__(self, site: Site) -> None:
        self._path = get_operators_path(site)

    def find_operator(self, name: str) -> Principal | None:
        """Reads the file on each call. While it cannot be read, nobody has permission."""
        try:
            entry = _decode_operators(self._path.read_bytes()).get(name)
        except (OSError, msgspec.DecodeError) as error:
            log.error("Cannot read %s, so the permission of %s is unknown: %s", self._path, name, error)
            return None
        return Principal(name, entry.role, entry.areas) if entry else None
