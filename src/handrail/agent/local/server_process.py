"""The child process that runs llama.cpp's HTTP server. See `server`, which starts it.

It reads one line of JSON settings from stdin, prints its URL, and exits when stdin is closed.
"""

import json
import os
import sys

from handrail.agent.local.runtime import import_llama_cpp


def run_server() -> None:
    settings = json.loads(sys.stdin.readline())
    llama_cpp = import_llama_cpp()
    params = llama_cpp.CommonParams()  # By default it offloads as many layers as fit to a GPU.
    params.model.path = settings.pop("model_path")
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = settings.pop("thread_count")
    device_type = llama_cpp.ggml_backend_dev_type
    gpu_types = device_type.GGML_BACKEND_DEVICE_TYPE_GPU, device_type.GGML_BACKEND_DEVICE_TYPE_IGPU
    if not any(device["type"] in gpu_types for device in llama_cpp.get_device_info()):
        # On a CPU, flash attention is much slower for a short prompt after a long prefix.
        params.flash_attn_type = llama_cpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    for name, value in settings.items():
        setattr(params, name, value)
    server = llama_cpp.Server(params)
    print(server.listening_address, flush=True)
    sys.stdin.read()
    os._exit(0)  # The server's destructor would wait for the request in progress.


if __name__ == "__main__":
    run_server()
