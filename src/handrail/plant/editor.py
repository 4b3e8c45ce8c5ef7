"""Adds to a plant file, keeping its comments, order and quotes."""

import io
import re
import stat
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from handrail.errors import HandrailError
from handrail.plant.files import write_file_atomically
from handrail.plant.loader import parse_plant, read_config_file
from handrail.plant.site import Site

# Keys whose entries are written in block style, one per line.
_BLOCK_STYLE_KEYS = ("kinds", "devices", "points", "actions", "logins")


class PlantFileEditor:
    def __init__(self, site: Site) -> None:
        self._path, self._source = site.plant_file.resolve(), site.plant_source
        self._yaml = _create_yaml()
        try:
            text = self._source.decode("utf-8-sig").replace("\r\n", "\n")
            self._document = self._yaml.load(text)
        except (YAMLError, UnicodeDecodeError) as error:
            raise HandrailError(f"Cannot edit {self._path}: {error}") from None
        indent_width = min(map(len, re.findall(r"(?m)^( +)[^\s#]", text)), default=2)
        unindented_sequence = re.search(r"(?m)^( *)[^\s#].*:(?: +#.*)?\n\1- ", text)
        offset = 0 if unindented_sequence else indent_width
        self._yaml.indent(mapping=indent_width, sequence=offset + 2, offset=offset)

    def add_entries(self, path: tuple[str, ...], entries: dict[str, Any]) -> None:
        if not entries:
            return
        section = self._document
        for key in path:
            if not section.get(key):
                section[key] = CommentedMap()
            section = section[key]
        for key, entry in entries.items():
            if key not in section:
                section[key] = _apply_yaml_style(entry, (*path, key))

    def save_file(self) -> None:
        """Validates the document, then replaces the file atomically."""
        text = _dump_document(self._yaml, self._document)
        content = (text.replace("\n", "\r\n") if b"\r\n" in self._source else text).encode()
        parse_plant(content, f"{self._path} (as it would be; nothing was written)")
        if read_config_file(self._path) != self._source:
            raise HandrailError(f"{self._path} was changed in the meantime, so nothing was written.")
        try:
            write_file_atomically(self._path, content, mode=stat.S_IMODE(self._path.stat().st_mode))
        except OSError as error:
            raise HandrailError(f"Cannot write {self._path}: {error.strerror}.") from None


def format_yaml(sections: dict[str, Any]) -> str:
    return _dump_document(_create_yaml(), _apply_yaml_style(sections, ()))


def _create_yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 2**20
    return yaml


def _dump_document(yaml: YAML, document: object) -> str:
    yaml.dump(document, text := io.StringIO())
    return text.getvalue()


def _apply_yaml_style(value: Any, path: tuple[str, ...]) -> Any:
    """Returns a styled deep copy, because shared objects would be written as YAML anchors."""
    styled: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        styled = CommentedMap((key, _apply_yaml_style(item, (*path, key))) for key, item in value.items())
    elif isinstance(value, list | tuple):
        styled = CommentedSeq(_apply_yaml_style(item, (*path, "")) for item in value)
    else:
        return value
    is_block_style = (
        not path
        or path == ("broker",)
        or (path[-1] in _BLOCK_STYLE_KEYS and len(path) < 4)
        or (len(path) == 2 and path[0] == "kinds")
    )
    (styled.fa.set_block_style if is_block_style else styled.fa.set_flow_style)()
    return styled
