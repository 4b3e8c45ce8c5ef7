"""Downloads a model's files from the Hugging Face hub, into the hub's usual cache."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Self

import httpx2
from huggingface_hub import constants, hf_hub_download, model_info, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.file_download import DryRunFileInfo

from handrail.agent.local.progress import ProgressCallback, Stage
from handrail.agent.local.runtime import LocalModelError, require_disk

_MODEL_INFO_TIMEOUT_S = 30
_MAX_METADATA_TIMEOUT_S = 600
_SOURCE_FILE_PATTERNS = (
    "chat_template.jinja",
    "config.json",
    "model*.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
)

# The environment may set this so high, to mean "no timeout", that it overflows select().
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _MAX_METADATA_TIMEOUT_S)


def list_source_files(repository: str) -> list[DryRunFileInfo]:
    """The files that conversion reads, with their sizes. Downloads nothing."""
    with _translate_errors(repository):
        names = [
            file.rfilename for file in model_info(repository, timeout=_MODEL_INFO_TIMEOUT_S).siblings or []
        ]
    return [
        get_file_info(repository, name)
        for name in names
        if any(fnmatch(name, pattern) for pattern in _SOURCE_FILE_PATTERNS)
    ]


def get_file_info(repository: str, filename: str) -> DryRunFileInfo:
    with _translate_errors(repository):
        return hf_hub_download(repository, filename, dry_run=True)


def find_cached_file(repository: str, filename: str) -> Path | None:
    with _translate_errors(repository):
        path = try_to_load_from_cache(repository, filename)
    return Path(path) if isinstance(path, str) else None


def count_missing_bytes(files: Sequence[DryRunFileInfo]) -> int:
    return sum(file.file_size or 0 for file in files if file.will_download)


def download_files(
    repository: str, files: Sequence[DryRunFileInfo], on_progress: ProgressCallback
) -> list[Path]:
    missing_bytes, received_bytes = count_missing_bytes(files), 0
    require_disk(Path(constants.HF_HUB_CACHE), missing_bytes, f"Downloading {repository}")

    class ProgressBar:
        """The part of tqdm's interface that the hub's client uses."""

        def __init__(self, *, initial: int = 0, **_: Any) -> None:
            self.update(initial)

        def update(self, byte_count: int) -> None:
            nonlocal received_bytes
            received_bytes += byte_count
            on_progress(Stage.DOWNLOADING, min(1, received_bytes / max(1, missing_bytes)))

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None:
            pass

    with _translate_errors(repository):
        return [Path(hf_hub_download(repository, file.filename, tqdm_class=ProgressBar)) for file in files]


@contextmanager
def _translate_errors(repository: str) -> Iterator[None]:
    try:
        yield
    except HFValidationError as error:
        raise LocalModelError(
            f"{repository} is neither a directory, a .gguf file nor a hub id such as owner/name."
        ) from error
    except HfHubHTTPError as error:
        raise LocalModelError(
            f"The hub at {constants.ENDPOINT} answered {error.response.status_code} for {repository}. "
            "Check the name; a private or gated model also needs HF_TOKEN."
        ) from error
    except (httpx2.HTTPError, OSError) as error:
        raise LocalModelError(
            f"Could not download {repository} from {constants.ENDPOINT}: {error}. The first start needs the "
            "network; without it, copy the model to this machine and set `model.use` to `local:<path>`."
        ) from error
