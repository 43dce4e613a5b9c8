"""Turn a folder of safetensors into one quantised GGUF file, without torch."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16, which most weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tqdm import tqdm

from lazzi.errors import ModelError
from lazzi.models.llama.template import knowing

Json = dict[str, Any]
Kind = gguf.GGMLQuantizationType

ARCHITECTURES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "granite": gguf.MODEL_ARCH.GRANITE,
    "smollm3": gguf.MODEL_ARCH.SMOLLM3,
}
# Four bits wreck a narrow model, and it is fast enough at eight.
NARROWEST_FOUR_BIT = 2048
# Quantising a few rows at a time keeps the float copies small.
ROWS_AT_ONCE = 256


def check_supported(config: Json, name: str) -> None:
    """Refuse a model from its config alone, before its weights are downloaded."""
    scaled = config.get("rope_scaling") or _rope(config).get("rope_type", "default") != "default"
    if config.get("model_type") not in ARCHITECTURES or scaled:
        raise ModelError(
            f"lazzi cannot convert {name}: it converts {', '.join(ARCHITECTURES)} models "
            "without RoPE scaling. Use a GGUF build of it instead."
        )


def convert(
    folder: Path, target: Path, name: str, bits: int | None = None, by_heart: Sequence[str] = ()
) -> None:
    """`bits` is 4 or 8, or else what suits the model. For `by_heart`, see `knowing`."""
    config = _read(folder / "config.json")
    check_supported(config, name)
    bits = bits or (8 if config["hidden_size"] < NARROWEST_FOUR_BIT else 4)
    # Only a finished file gets the real name, so an interrupted run is simply done again.
    partial = target.with_suffix(".partial")
    try:
        _write(folder, partial, name, config, bits, by_heart)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _write(
    folder: Path, target: Path, name: str, config: Json, bits: int, by_heart: Sequence[str]
) -> None:
    architecture = ARCHITECTURES[config["model_type"]]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_name(name)
    _add_shape(writer, config)
    _add_tokenizer(writer, folder, config, name)
    writer.add_chat_template(knowing(_chat_template(folder, name), by_heart))
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])

    with ExitStack() as stack:
        stack.callback(writer.close)
        plan = []
        for path in sorted(folder.glob("model*.safetensors")):
            file = stack.enter_context(safe_open(path, "numpy"))
            for key in file.keys():  # noqa: SIM118  (not a dict)
                tensor = names.get_name(key, try_suffixes=(".weight", ".bias"))
                if tensor is None:
                    raise ModelError(f"lazzi cannot convert {name}: unknown tensor {key}.")
                shape = file.get_slice(key).get_shape()
                kind = _kind(tensor, shape, bits)
                stored = gguf.quant_shape_to_byte_shape(shape, kind)
                size = int(np.prod(stored))
                writer.add_tensor_info(tensor, stored, np.dtype(np.uint8), size, kind)
                plan.append((file, key, kind, size))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        total = sum(size for *_, size in plan)
        bar = tqdm(desc=f"Converting {name}", total=total, unit="B", unit_scale=True, leave=False)
        stack.callback(bar.close)
        threads = stack.enter_context(ThreadPoolExecutor(min(os.cpu_count() or 1, 8)))
        for file, key, kind, size in plan:
            weights = _interleave_heads(key, file.get_tensor(key), config)
            writer.write_tensor_data(_quantize(weights, kind, threads))
            bar.update(size)


def _read(path: Path) -> Json:
    data: Json = json.loads(path.read_text(encoding="utf-8"))
    return data


def _rope(config: Json) -> Json:
    """Transformers 5 saves these settings in a table of their own."""
    return config.get("rope_parameters") or config


def _kind(tensor: str, shape: list[int], bits: int) -> Kind:
    if len(shape) == 1 or shape[-1] % 32:
        return Kind.F32
    if bits == 8 or not tensor.startswith("blk."):
        return Kind.Q8_0
    return Kind.Q4_0


def _quantize(weights: NDArray[Any], kind: Kind, threads: Executor) -> NDArray[Any]:
    parts = (weights[row : row + ROWS_AT_ONCE] for row in range(0, len(weights), ROWS_AT_ONCE))
    done = threads.map(lambda part: gguf.quantize(part.astype(np.float32), kind), parts)
    return np.concatenate(list(done))


def _interleave_heads(key: str, weights: NDArray[Any], config: Json) -> NDArray[Any]:
    """Transformers rotates the two halves of a head; llama.cpp rotates neighbouring pairs."""
    if ".q_proj." in key:
        heads = config["num_attention_heads"]
    elif ".k_proj." in key:
        heads = config.get("num_key_value_heads", config["num_attention_heads"])
    else:
        return weights
    return weights.reshape(heads, 2, -1, *weights.shape[1:]).swapaxes(1, 2).reshape(weights.shape)


def _add_shape(writer: gguf.GGUFWriter, config: Json) -> None:
    heads = config["num_attention_heads"]
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config.get("num_key_value_heads") or heads)
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(float(_rope(config).get("rope_theta", 10000)))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: Json, name: str) -> None:
    tokenizer = _read(folder / "tokenizer.json")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_word_splitter(tokenizer, name))
    tokens = [f"[PAD{index}]" for index in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for text, index in tokenizer["model"]["vocab"].items():
        tokens[index], kinds[index] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        special = added["special"]
        kinds[added["id"]] = gguf.TokenType.CONTROL if special else gguf.TokenType.USER_DEFINED
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    # Chat templates write the first token themselves, where one is wanted.
    writer.add_add_bos_token(False)
    if config.get("bos_token_id") is not None:
        writer.add_bos_token_id(config["bos_token_id"])
    settings = _read(folder / "tokenizer_config.json")
    end = settings["eos_token"]
    writer.add_eos_token_id(tokens.index(end if isinstance(end, str) else end["content"]))


def _chat_template(folder: Path, name: str) -> str:
    settings = _read(folder / "tokenizer_config.json")
    own_file = folder / "chat_template.jinja"
    template = own_file.read_text("utf-8") if own_file.exists() else settings.get("chat_template")
    if not template:
        raise ModelError(f"{name} has no chat template. Use an instruct or chat model.")
    return str(template)


def _word_splitter(tokenizer: Json, name: str) -> str:
    """llama.cpp knows pre-tokenizers by name, and a wrong one quietly degrades every reply."""
    root = tokenizer.get("pre_tokenizer") or {}
    steps = root.get("pretokenizers", [root])
    kinds = [step.get("type") for step in steps]
    if kinds == ["ByteLevel"]:
        return "gpt-2"
    if kinds == ["Digits", "ByteLevel"]:
        return "smollm"
    if kinds == ["Split", "ByteLevel"] and r"\p{N}{1,3}" in steps[0]["pattern"].get("Regex", ""):
        return "llama-bpe"
    raise ModelError(f"lazzi cannot convert the tokenizer of {name}. Use a GGUF build of it.")
