"""Starts and calls llama.cpp's HTTP server, on a loopback port that requires a random API key.

The server runs in a child process because xllamacpp holds the GIL while it loads a model, which would
stop the agent's heartbeat, and because llama.cpp aborts its process on an internal error.
"""

import json
import secrets
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path
from typing import Any

import httpx

from handrail.agent.local.runtime import LocalModelError, get_thread_count

CONTEXT_TOKENS = 8192
# The server notices a cancelled request only between batches.
BATCH_TOKENS = 64


class LlamaServer:
    """Has one slot: one sequence of evaluated tokens, whose common start a new prompt reuses."""

    def __init__(self, model_path: Path, slot_directory: Path) -> None:
        api_key = secrets.token_urlsafe(32)
        self._headers = {"Authorization": f"Bearer {api_key}"}
        settings = {
            "model_path": str(model_path),
            "thread_count": get_thread_count(),
            "hostnames": ["127.0.0.1"],
            "port": 0,
            "api_keys": [api_key],
            "ui": False,
            "n_ctx": CONTEXT_TOKENS,
            "n_parallel": 1,
            "n_batch": BATCH_TOKENS,
            "n_ubatch": BATCH_TOKENS,
            "slot_save_path": f"{slot_directory}/",
            "cache_ram_mib": 0,  # Prefixes are restored from files, which the kernel caches and can evict.
            "verbosity": 1,  # Errors only.
        }
        with tempfile.TemporaryFile("w+", errors="replace") as error_log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "handrail.agent.local.server_process"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=error_log,
                text=True,
                start_new_session=True,  # Ctrl-C is for the parent to handle.
            )
            weakref.finalize(self, _stop_process, self.process)
            assert self.process.stdin
            assert self.process.stdout
            print(json.dumps(settings), file=self.process.stdin, flush=True)
            self.url: str = self.process.stdout.readline().strip()
            if not self.url:
                exit_code = self.process.wait()
                error_log.seek(0)
                raise LocalModelError(
                    f"Could not load {model_path} (exit code {exit_code}). If the file is damaged, delete "
                    f"it and start again. {error_log.readline().strip()}"
                )

    async def request(self, method: str, path: str, **body: object) -> Any:
        """Cancelling the call closes the connection, which stops the server's work on it."""
        # The caller limits the time. No proxy may see the key, and plain HTTP needs no certificate store.
        async with httpx.AsyncClient(timeout=None, trust_env=False, verify=False) as client:
            try:
                response = await client.request(
                    method, self.url + path, headers=self._headers, json=body or None
                )
            except httpx.TransportError as error:
                _stop_process(self.process)
                raise LocalModelError(
                    "The embedded model's process exited; the next request restarts it."
                ) from error
        if response.is_error:
            raise LocalModelError(f"The embedded model failed: {response.json()['error']['message']}")
        return response.json()


def _stop_process(process: subprocess.Popen[str]) -> None:
    with process:
        process.kill()
