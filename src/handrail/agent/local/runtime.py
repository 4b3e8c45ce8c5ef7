"""Checks the embedded model's dependencies, disk space and memory before a long job starts."""

import os
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil
from platformdirs import user_cache_path

from handrail.errors import HandrailError

GB = 10**9
USE_OLLAMA = (
    "run the model in Ollama (https://ollama.com): `ollama pull <model>`, "
    "then set `model: {use: 'ollama:<model>'}` in plant.yaml"
)


class LocalModelError(HandrailError):
    """The embedded model could not be prepared, loaded or run."""


def require_runtime() -> None:
    if not all(map(find_spec, ("xllamacpp", "gguf", "huggingface_hub"))):
        raise LocalModelError(
            "The embedded model is not installed. Install it with `pip install '.[local]'`. "
            f"If xllamacpp has no wheel for this system, {USE_OLLAMA}."
        )
    import_llama_cpp()


def import_llama_cpp() -> Any:
    # OpenMP reads this once, when it is loaded. With its default of 300,000, a thread spins through its
    # time slice while the thread that it waits for has no core.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    try:
        return import_module("xllamacpp")
    except ImportError as error:
        raise LocalModelError(
            f"Could not import xllamacpp: {error}. On Linux it needs the OpenMP library (libgomp1 on Debian)."
        ) from error


def get_cache_directory() -> Path:
    return Path(os.environ.get("HANDRAIL_CACHE") or user_cache_path("handrail")).expanduser().resolve()


def get_thread_count() -> int:
    """HANDRAIL_THREADS, or one for each physical core that this process may use."""
    if not (setting := os.environ.get("HANDRAIL_THREADS")):
        return min([psutil.cpu_count(logical=False) or 1, *read_core_limits()])
    if not setting.isdecimal() or int(setting) < 1:
        raise LocalModelError(f"HANDRAIL_THREADS must be a positive integer, not {setting!r}.")
    return int(setting)


def require_disk(directory: Path, required_bytes: int, job: str) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    free = shutil.disk_usage(directory).free
    if free < required_bytes:
        raise LocalModelError(
            f"{job} needs {required_bytes / GB:.1f} GB of disk in "
            f"{directory}, and {free / GB:.1f} GB is free. "
            "Free some space, or set HANDRAIL_CACHE (converted models) and HF_HOME (downloads) "
            "to folders on a larger disk."
        )


def estimate_memory(gguf_bytes: int) -> int:
    """The weights, and the key-value cache and compute buffers, which grow with the model."""
    return int(1.5 * gguf_bytes)


def require_memory(required_bytes: int, job: str) -> None:
    memory = psutil.virtual_memory()
    # macOS compresses and swaps on demand, so `memory.available` is an underestimate.
    host = memory.total if sys.platform == "darwin" else memory.available + psutil.swap_memory().free
    free = min([host, *read_cgroup_memory_limits()])
    if free < required_bytes:
        raise LocalModelError(
            f"{job} needs {required_bytes / GB:.1f} GB of memory, and {free / GB:.1f} GB is available. "
            "Close other programs, or set `model.use` to a smaller model or to one on another machine."
        )


def read_cgroup_memory_limits(root: Path = Path("/")) -> list[int]:
    """In a container, psutil sees the host's memory."""
    limits = _read_cgroup_settings(root, {"": "memory.max", "memory": "memory.limit_in_bytes"})
    return [int(limit) for limit in limits if limit != "max"]


def read_core_limits(root: Path = Path("/")) -> list[int]:
    """The core counts from this process's cgroup CPU quotas and CPU affinity."""
    quotas = [setting.split() for setting in _read_cgroup_settings(root, {"": "cpu.max"})]
    limits = [max(1, int(time) // int(period)) for time, period in quotas if time != "max"]
    return [*limits, len(os.sched_getaffinity(0))] if sys.platform == "linux" else limits


def _read_cgroup_settings(root: Path, file_by_controller: dict[str, str]) -> list[str]:
    """Reads the settings of this process's cgroups and their ancestors."""
    membership = root / "proc/self/cgroup"
    if not membership.exists():
        return []
    files = []
    for line in membership.read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        if name := file_by_controller.get(controllers):
            cgroup_path = Path(path.lstrip("/"))
            files += [
                root / "sys/fs/cgroup" / controllers / group / name
                for group in (cgroup_path, *cgroup_path.parents)
            ]
    return [file.read_text().strip() for file in files if file.exists()]
