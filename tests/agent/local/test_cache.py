import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import gguf
import numpy as np
import pytest

from handrail.agent.local import conversion, runtime
from handrail.agent.local.cache import prepare_model
from handrail.agent.local.progress import Stage
from handrail.errors import HandrailError

WIDTH, HEAD_SIZE = 256, 32
WEIGHTS = np.random.default_rng(1).normal(size=(WIDTH, WIDTH)).astype(np.float32)
CONFIG = {
    "model_type": "llama",
    "hidden_size": WIDTH,
    "intermediate_size": WIDTH,
    "max_position_embeddings": 4096,
    "num_attention_heads": WIDTH // HEAD_SIZE,
    "num_hidden_layers": 1,
    "num_key_value_heads": WIDTH // HEAD_SIZE,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10000,
    "vocab_size": 4,
}


@pytest.fixture
def models_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRAIL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "models"


@pytest.fixture
def source(tmp_path, models_directory):
    """Three bfloat16 tensors of a Llama model, each equal to WEIGHTS."""
    directory = tmp_path / "my model"
    directory.mkdir()
    splitters = [{"type": "Digits", "individual_digits": True}, {"type": "ByteLevel"}]
    tokenizer = {
        "added_tokens": [],
        "pre_tokenizer": {"pretokenizers": splitters},
        "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]},
    }
    (directory / "config.json").write_text(json.dumps(CONFIG))
    (directory / "tokenizer.json").write_text(json.dumps(tokenizer))
    data = (WEIGHTS.view(np.uint32) >> 16).astype("<u2").tobytes()
    entry = {"dtype": "BF16", "shape": WEIGHTS.shape, "data_offsets": [0, len(data)]}
    header = json.dumps({f"model.layers.0.self_attn.{name}_proj.weight": entry for name in "qvo"}).encode()
    (directory / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + data)
    return directory


def list_model_files(directory):
    return [path for path in directory.iterdir() if path.suffix != ".lock"]


def test_conversion_quantizes_weights_and_interleaves_query_rows(source):
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(prepare_model(str(source))).tensors}
    interleaved_rows = [
        head + half + row
        for head in range(0, WIDTH, HEAD_SIZE)
        for row in range(HEAD_SIZE // 2)
        for half in (0, HEAD_SIZE // 2)
    ]
    for name, type_name, expected in [
        ("attn_q", "Q4_K", WEIGHTS[interleaved_rows]),
        ("attn_v", "Q6_K", WEIGHTS),
        ("attn_output", "Q4_K", WEIGHTS),
    ]:
        tensor = tensors[f"blk.0.{name}.weight"]
        assert tensor.tensor_type.name == type_name
        assert np.abs(gguf.dequantize(tensor.data, tensor.tensor_type) - expected).mean() < 0.1


def test_concurrent_calls_convert_once(source, models_directory):
    reports = []
    with ThreadPoolExecutor() as pool:
        paths = pool.map(
            lambda _: prepare_model(str(source), lambda *report: reports.append(report)), range(2)
        )
    assert list(paths) == list_model_files(models_directory) * 2
    assert reports.count((Stage.CONVERTING, 1)) == 1


def test_changed_weights_are_converted_again(source):
    first_path = prepare_model(str(source))
    os.utime(source / "model.safetensors", (1, 1))
    assert prepare_model(str(source)) != first_path


def test_interrupted_conversion_leaves_no_file(source, models_directory):
    def interrupt_conversion(stage, fraction):
        if fraction:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        prepare_model(str(source), interrupt_conversion)
    assert list_model_files(models_directory) == []


@pytest.mark.parametrize(
    ("filename", "size", "cause"),
    [
        ("model.safetensors", 10**4, "truncated"),
        ("model.safetensors", 20, "not a safetensors file"),
        ("config.json", 20, "config.json is not valid"),
        ("tokenizer.json", 20, "tokenizer.json is not valid"),
    ],
)
def test_damaged_file_is_named(source, models_directory, filename, size, cause):
    os.truncate(source / filename, size)
    with pytest.raises(HandrailError, match=cause):
        prepare_model(str(source))
    assert list_model_files(models_directory) == []


@pytest.mark.parametrize(
    "change", [{"model_type": "qwen3"}, {"rope_scaling": {"factor": 8}}, {"no_rope_layer_interval": 2}]
)
def test_unsupported_architecture_is_rejected(source, change):
    (source / "config.json").write_text(json.dumps(CONFIG | change))
    with pytest.raises(HandrailError, match=f"{next(iter(change))}.*GGUF"):
        conversion.read_config(source / "config.json")


@pytest.mark.parametrize(
    ("module", "name", "replacement", "cause"),
    [
        (runtime, "read_cgroup_memory_limits", lambda: [1000], "GB of memory"),
        (shutil, "disk_usage", lambda _: SimpleNamespace(free=1000), "GB of disk"),
        (runtime, "find_spec", lambda _: None, "pip install.*local.*Ollama"),
    ],
)
def test_missing_resource_is_named(source, monkeypatch, module, name, replacement, cause):
    monkeypatch.setattr(module, name, replacement)
    with pytest.raises(HandrailError, match=cause):
        prepare_model(str(source))


def test_gguf_file_is_used_in_place(tmp_path):
    path = tmp_path / "model.gguf"
    with pytest.raises(HandrailError, match="neither a file"):
        prepare_model(str(path))
    path.touch()
    assert prepare_model(str(path)) == path


def run_with_hub(url, hub_home, *sources):
    """In a new process, because the hub's client reads its environment on import."""
    script = "import sys, handrail.agent.local.cache as c\nfor s in sys.argv[1:]: print(c.prepare_model(s))"
    environment = os.environ | {
        "HF_ENDPOINT": url,
        "HF_HUB_CACHE": str(hub_home),
        "HF_HUB_ETAG_TIMEOUT": "1500000000",
        "no_proxy": "127.0.0.1",
    }
    return subprocess.run(
        [sys.executable, "-c", script, *sources], env=environment, capture_output=True, text=True
    )


def test_cached_models_need_no_hub(tmp_path, models_directory):
    class HubHandler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            for name, value in {"X-Repo-Commit": "a" * 40, "ETag": '"1"', "Content-Length": "4"}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"GGUF")

    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as hub:
        Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        online = run_with_hub(f"http://127.0.0.1:{hub.server_port}", tmp_path, "owner/name/model.gguf")
        hub.shutdown()
    assert Path(online.stdout.strip()).read_bytes() == b"GGUF"

    converted_path = models_directory / "owner--name-Q4_K_M.gguf"
    models_directory.mkdir(parents=True)
    converted_path.touch()
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed_port.getsockname()[1]}"
        offline = run_with_hub(url, tmp_path, "owner/name/model.gguf", "owner/name", "owner/other")
    assert offline.stdout == f"{online.stdout}{converted_path}\n"
    assert "LocalModelError: Could not download owner/other" in offline.stderr
