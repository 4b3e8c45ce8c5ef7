"""Chooses each tensor's storage type, and quantizes it with llama.cpp's own routine."""

import ctypes
from functools import cache

import numpy as np
from gguf import GGML_QUANT_SIZES, GGMLQuantizationType, quant_shape_to_byte_shape
from numpy.typing import NDArray

from handrail.agent.local.runtime import import_llama_cpp


def select_tensor_type(name: str, shape: tuple[int, ...], layer_count: int) -> GGMLQuantizationType:
    """The Q4_K_M mix: 4 bits, and 6 for the tensors whose errors affect the output most."""
    if len(shape) == 1:
        return GGMLQuantizationType.F32
    if shape[-1] % GGML_QUANT_SIZES[GGMLQuantizationType.Q4_K][0]:
        return GGMLQuantizationType.Q8_0  # Its blocks are short enough for the rows of very small models.
    match name.split("."):
        case ["token_embd" | "output", _]:
            return GGMLQuantizationType.Q6_K
        case ["blk", layer, "attn_v" | "ffn_down", _] if _is_sensitive_layer(int(layer), layer_count):
            return GGMLQuantizationType.Q6_K
    return GGMLQuantizationType.Q4_K


def _is_sensitive_layer(index: int, layer_count: int) -> bool:
    """The first and last eighth of the layers, and every third one between them."""
    inner_layers = range(layer_count // 8, 7 * layer_count // 8)
    return index not in inner_layers or index in inner_layers[2::3]


def quantize_rows(rows: NDArray[np.float32], tensor_type: GGMLQuantizationType) -> NDArray[np.uint8]:
    """Releases the GIL, so threads can quantize in parallel."""
    rows = np.ascontiguousarray(rows)
    output = np.empty(quant_shape_to_byte_shape(rows.shape, tensor_type), np.uint8)
    _load_library().ggml_quantize_chunk(tensor_type, rows.ctypes, output.ctypes, 0, *rows.shape, None)
    return output


@cache
def _load_library() -> ctypes.CDLL:
    """The `gguf` package cannot write K-quants. xllamacpp exports the C function but does not wrap it."""
    library = ctypes.CDLL(import_llama_cpp().xllamacpp.__file__)
    pointer, int64 = ctypes.c_void_p, ctypes.c_int64
    library.ggml_quantize_chunk.argtypes = [ctypes.c_int, pointer, pointer, int64, int64, int64, pointer]
    library.ggml_quantize_chunk.restype = ctypes.c_size_t
    return library
