"""Resolves a model's source to a GGUF file. A converted file enters the cache only when complete."""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock, Timeout

from handrail.agent.local.progress import ProgressCallback, Stage, ignore_progress
from handrail.agent.local.runtime import (
    LocalModelError,
    estimate_memory,
    get_cache_directory,
    require_disk,
    require_memory,
    require_runtime,
)

# These modules need the `local` extra, which `require_runtime` checks before their first use.
lazy from handrail.agent.local import conversion, hub

DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"
_QUANTIZED_SIZE_RATIO = 0.32  # To 16-bit weights.
_HUB_FILE = re.compile(r"(?P<repository>\w[\w.-]*/[\w.-]+)/(?P<filename>.+)")


def prepare_model(source: str = DEFAULT_MODEL, on_progress: ProgressCallback = ignore_progress) -> Path:
    """`source` is a .gguf file, a directory of safetensors, `owner/repo` or `owner/repo/file.gguf`."""
    require_runtime()
    path = Path(source).expanduser()
    if path.suffix == ".gguf":
        return path.resolve() if path.is_file() else _download_gguf(source, on_progress)
    output_path = get_cache_directory() / "models" / _build_filename(source, path)
    if output_path.exists():
        return output_path
    try:
        output_path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{output_path}.lock")
        try:
            acquired_lock = lock.acquire(blocking=False)
        except Timeout:
            on_progress(Stage.WAITING, None)
            acquired_lock = lock.acquire()
        with acquired_lock:
            if not output_path.exists():
                _build_gguf(source, path, output_path, on_progress)
    except OSError as error:
        raise LocalModelError(f"Could not prepare {source} in {output_path.parent}: {error}") from error
    return output_path


def _download_gguf(source: str, on_progress: ProgressCallback) -> Path:
    if not (match := _HUB_FILE.fullmatch(source)):
        raise LocalModelError(f"{source} is neither a file nor a hub file such as owner/name/model.gguf.")
    repository, filename = match.groups()
    if cached_path := hub.find_cached_file(repository, filename):
        return cached_path
    on_progress(Stage.DOWNLOADING, 0)
    return hub.download_files(repository, [hub.get_file_info(repository, filename)], on_progress)[0]


def _build_filename(source: str, directory: Path) -> str:
    if directory.is_dir():
        # Weights replaced in the same directory are another model.
        files = [(file, file.stat()) for file in sorted(directory.resolve().glob("model*.safetensors"))]
        identity = repr([(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in files])
        source = f"{directory.resolve().name}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    return re.sub(r"[^\w.-]", "--", source) + "-Q4_K_M.gguf"


def _build_gguf(source: str, directory: Path, output_path: Path, on_progress: ProgressCallback) -> None:
    if directory.is_dir():
        hub_files = []
        file_sizes = {file.name: file.stat().st_size for file in directory.iterdir()}
    else:
        on_progress(Stage.DOWNLOADING, 0)
        hub_files = hub.list_source_files(source)
        file_sizes = {file.filename: file.file_size or 0 for file in hub_files}
    gguf_bytes = int(_count_weight_bytes(source, file_sizes) * _QUANTIZED_SIZE_RATIO)
    # A model that cannot run is refused before the download, which usually shares this disk.
    require_memory(estimate_memory(gguf_bytes), f"Running {source}")
    require_disk(output_path.parent, hub.count_missing_bytes(hub_files) + gguf_bytes, f"Preparing {source}")
    if hub_files:
        config_files = [file for file in hub_files if file.filename == "config.json"]
        [config_path] = hub.download_files(source, config_files, ignore_progress)
        conversion.read_config(config_path)  # Rejects an unsupported architecture.
        directory = hub.download_files(source, hub_files, on_progress)[0].parent
    partial_path = output_path.with_suffix(".partial")
    try:
        conversion.convert_model(directory, partial_path, on_progress)
        with partial_path.open("rb+") as stream:
            os.fsync(stream.fileno())
        partial_path.rename(output_path)
    finally:
        partial_path.unlink(missing_ok=True)


def _count_weight_bytes(source: str, file_sizes: Mapping[str, int]) -> int:
    total = sum(size for name, size in file_sizes.items() if Path(name).match("model*.safetensors"))
    if not total or not {"config.json", "tokenizer.json"} <= file_sizes.keys():
        raise LocalModelError(
            f"{source} needs config.json, tokenizer.json and model*.safetensors. "
            f"For a GGUF model, name the file: `local:{source}/<file>.gguf`."
        )
    return total
