"""Reads safetensors files a few rows at a time. The `safetensors` package needs PyTorch for bfloat16.

A file is the header's length (8 bytes, little-endian), a JSON header, and the tensors' bytes.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from handrail.agent.local.runtime import LocalModelError

_MAX_HEADER_BYTES = 100_000_000  # The format's own limit.
_STORAGE_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


@dataclass(frozen=True)
class Tensor:
    dtype: str
    shape: tuple[int, ...]
    path: Path
    offset: int

    @property
    def row_count(self) -> int:
        return math.prod(self.shape[:-1])

    def read_rows(self, rows: range) -> NDArray[np.float32]:
        storage_type, width = np.dtype(_STORAGE_TYPES[self.dtype]), self.shape[-1]
        offset = self.offset + rows.start * width * storage_type.itemsize
        values = np.fromfile(self.path, storage_type, len(rows) * width, offset=offset).reshape(-1, width)
        if self.dtype == "BF16":  # The upper half of a float32.
            return (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32)


def read_tensor_index(path: Path) -> dict[str, Tensor]:
    try:
        with path.open("rb") as stream:
            header_size = int.from_bytes(stream.read(8), "little")
            header = json.loads(stream.read(min(header_size, _MAX_HEADER_BYTES)))
    except ValueError as error:
        raise LocalModelError(f"{path} is not a safetensors file. Download it again.") from error
    header.pop("__metadata__", None)
    data_offset, tensors = 8 + header_size, {}
    for name, entry in header.items():
        start, end = entry["data_offsets"]
        if data_offset + end > path.stat().st_size:
            raise LocalModelError(f"{path} is truncated. Download it again.")
        if entry["dtype"] not in _STORAGE_TYPES:
            raise LocalModelError(f"{name} in {path} has the unsupported type {entry['dtype']}.")
        tensors[name] = Tensor(entry["dtype"], tuple(entry["shape"]), path, data_offset + start)
    return tensors
