"""Converts a Llama or SmolLM3 model from safetensors to one quantized GGUF file, a tensor at a time."""

import json
import math
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from itertools import batched
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from handrail.agent.local.progress import ProgressCallback, Stage
from handrail.agent.local.quantization import quantize_rows, select_tensor_type
from handrail.agent.local.runtime import LocalModelError, get_thread_count
from handrail.agent.local.safetensors import Tensor, read_tensor_index

type Json = dict[str, Any]

_ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}
# llama.cpp does not read this setting: it omits RoPE from every fourth layer of SmolLM3.
_NO_ROPE_LAYER_INTERVAL = 4
_HEADS_PER_CHUNK = 4


def convert_model(directory: Path, output_path: Path, on_progress: ProgressCallback) -> None:
    config = read_config(directory / "config.json")
    tensors = {
        name: tensor
        for path in sorted(directory.glob("model*.safetensors"))
        for name, tensor in read_tensor_index(path).items()
    }
    try:
        with closing(gguf.GGUFWriter(output_path, config["model_type"])) as writer:
            _add_hyperparameters(writer, config)
            _add_tokenizer(writer, directory, config)
            _write_tensors(writer, tensors, config, on_progress)
    except (KeyError, ValueError) as error:
        raise LocalModelError(f"Could not convert the model in {directory}: {error!r}") from error


def read_config(path: Path) -> Json:
    """Raises LocalModelError for a model that this module cannot convert."""
    config = _read_json(path)
    if config.get("model_type") not in _ARCHITECTURES:
        raise _create_unsupported_error(f"model_type {config.get('model_type')!r}")
    if config.get("rope_scaling"):
        raise _create_unsupported_error("rope_scaling")
    if config.get("no_rope_layer_interval", _NO_ROPE_LAYER_INTERVAL) != _NO_ROPE_LAYER_INTERVAL:
        raise _create_unsupported_error(f"no_rope_layer_interval {config['no_rope_layer_interval']}")
    return config


def _create_unsupported_error(feature: str) -> LocalModelError:
    return LocalModelError(
        f"handrail cannot convert a model with {feature}. Set `model.use` to a GGUF build of the model: "
        "`local:<file>.gguf` or `local:<owner>/<repository>/<file>.gguf`."
    )


def _read_json(path: Path) -> Json:
    try:
        return dict(json.loads(path.read_bytes()))
    except ValueError as error:
        raise LocalModelError(f"{path} is not valid JSON. Download it again.") from error


def _get_head_size(config: Json) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _add_hyperparameters(writer: gguf.GGUFWriter, config: Json) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_K_M)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(_get_head_size(config))
    writer.add_value_length(_get_head_size(config))
    writer.add_rope_dimension_count(_get_head_size(config))
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokenizer(writer: gguf.GGUFWriter, directory: Path, config: Json) -> None:
    tokenizer = _read_json(directory / "tokenizer.json")
    tokens = [f"[PAD{index}]" for index in range(config["vocab_size"])]
    token_types = [gguf.TokenType.UNUSED] * len(tokens)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_identify_pre_tokenizer(tokenizer))
    for token, index in tokenizer["model"]["vocab"].items():
        tokens[index], token_types[index] = token, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        token_types[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_token_list(tokens)
    writer.add_token_types(token_types)
    # Adds the merges, the ids of the special tokens and the chat template.
    special_vocabulary = gguf.SpecialVocab(directory, load_merges=True)
    # Without this key, llama.cpp adds a BOS token for some pre-tokenizers.
    special_vocabulary.add_special_token.setdefault("bos", False)
    special_vocabulary.add_to_gguf(writer, quiet=True)


def _identify_pre_tokenizer(tokenizer: Json) -> str:
    """llama.cpp selects the rule that splits text before BPE by name."""
    match (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers"):
        case [{"type": "Digits", "individual_digits": True}, {"type": "ByteLevel"}]:
            return "smollm"
        case [{"pattern": {"Regex": str(regex)}}, {"type": "ByteLevel"}] if r"\p{L}+|\p{N}{1,3}|" in regex:
            return "llama-bpe"
    raise _create_unsupported_error("this pre_tokenizer")


def _write_tensors(
    writer: gguf.GGUFWriter, tensors: dict[str, Tensor], config: Json, on_progress: ProgressCallback
) -> None:
    layer_count = config["num_hidden_layers"]
    name_map = gguf.get_tensor_name_map(_ARCHITECTURES[config["model_type"]], layer_count)
    entries = []
    for source_name, tensor in tensors.items():
        name = name_map.get_name(source_name, try_suffixes=[".weight"])
        if name is None:
            raise _create_unsupported_error(f"the tensor {source_name}")
        tensor_type = select_tensor_type(name, tensor.shape, layer_count)
        byte_shape = gguf.quant_shape_to_byte_shape(tensor.shape, tensor_type)
        writer.add_tensor_info(name, byte_shape, np.dtype(np.uint8), math.prod(byte_shape), tensor_type)
        entries.append((name, tensor, tensor_type))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    total_count, written_count = sum(math.prod(tensor.shape) for tensor in tensors.values()), 0
    on_progress(Stage.CONVERTING, 0)
    with ThreadPoolExecutor(get_thread_count()) as pool:
        for name, tensor, tensor_type in entries:
            writer.write_tensor_data(_convert_tensor(name, tensor, tensor_type, _get_head_size(config), pool))
            written_count += math.prod(tensor.shape)
            on_progress(Stage.CONVERTING, written_count / total_count)


def _convert_tensor(
    name: str, tensor: Tensor, tensor_type: gguf.GGMLQuantizationType, head_size: int, pool: Executor
) -> NDArray[np.uint8]:
    def convert_chunk(indexes: tuple[int, ...]) -> NDArray[np.uint8]:
        rows = tensor.read_rows(range(indexes[0], indexes[-1] + 1))
        if name.endswith((".attn_q.weight", ".attn_k.weight")):
            # RoPE rotates row i of a head with row i + head_size / 2 in Transformers, and adjacent rows here.
            rows = rows.reshape(-1, 2, head_size // 2, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)
        return quantize_rows(rows, tensor_type)

    chunks = batched(range(tensor.row_count), _HEADS_PER_CHUNK * head_size, strict=False)
    return np.concatenate(list(pool.map(convert_chunk, chunks)))
