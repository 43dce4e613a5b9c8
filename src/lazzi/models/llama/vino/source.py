"""Read a GGUF file's shape and tensors, if it is of a kind that the graph can express."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from cyllama.llama import llama_cpp as llama
from numpy.typing import NDArray

from lazzi.errors import ModelError

# From ggml.h.
F32, Q4_0, Q8_0 = 0, 2, 8
# Each stacks the rows of these tensors, so that one product gives them all.
MATRICES = {
    "qkv": ("attn_q", "attn_k", "attn_v"),
    "out": ("attn_output",),
    "gate": ("ffn_gate",),
    "up": ("ffn_up",),
    "down": ("ffn_down",),
}
NORMS = ("attn_norm", "ffn_norm")
SCALING = ("scaling.type", "scaling.factor", "scaling.attn_factor", "scale_linear")
# In how many layers one has no rotary positions, if any.
UNROTATED = {"llama": 0, "granite": 0, "smollm3": 4}


@dataclass(frozen=True, slots=True)
class Shape:
    layers: int
    width: int
    heads: int
    kv_heads: int
    head_size: int
    epsilon: float
    rope_base: float
    unrotated: int
    attention_scale: float
    embedding_scale: float
    residual_scale: float
    logit_scale: float


class Source:
    def __init__(self, path: Path) -> None:
        self.path, self._file = path, llama.GGUFContext.from_file(str(path))
        self._family = self._file.get_value("general.architecture")
        if self._family not in UNROTATED:
            raise ModelError(f"It knows only {', '.join(UNROTATED)} models.")
        infos = self._file.get_all_tensor_info()
        self._tensors = {each["name"].removesuffix(".weight"): each for each in infos}
        self.shape = shape = self._read_shape()
        blocks = [f"blk.{layer}" for layer in range(shape.layers)]
        groups = [[f"{b}.{part}" for part in parts] for b in blocks for parts in MATRICES.values()]
        norms = ["output_norm", *(f"{block}.{norm}" for block in blocks for norm in NORMS)]
        known = {"token_embd", *norms, *(name for group in groups for name in group)}
        scaled = any(self._value(f"rope.{key}") not in (None, "none", 0, 1) for key in SCALING)
        partly = self._value("rope.dimension_count", shape.head_size) != shape.head_size
        if scaled or partly or self._tensors.keys() - {"output"} != known:
            raise ModelError("It knows no model with biases, experts or RoPE scaling.")
        kinds = {self.kind(name) for group in groups for name in group}
        if kinds not in ({Q4_0}, {Q8_0}):
            raise ModelError("It needs all layers in Q4_0, or all in Q8_0.")
        self.four_bits = kinds == {Q4_0}
        self.tied = "output" not in self._tensors

    def kind(self, name: str) -> int:
        return int(self._tensors[name]["type"])

    def read(self, name: str) -> NDArray[np.uint8]:
        found = self._tensors[name]
        start = self._file.data_offset + found["offset"]
        return np.fromfile(self.path, np.uint8, found["size"], offset=start)

    def _value(self, key: str, default: Any = None) -> Any:
        key = f"{self._family}.{key}"
        return self._file.get_value(key) if self._file.find_key(key) >= 0 else default

    def _read_shape(self) -> Shape:
        value = self._value
        width, heads = value("embedding_length"), value("attention.head_count")
        head_size = value("attention.key_length", width // heads)
        return Shape(
            layers=value("block_count"),
            width=width,
            heads=heads,
            kv_heads=value("attention.head_count_kv", heads),
            head_size=head_size,
            epsilon=value("attention.layer_norm_rms_epsilon"),
            rope_base=value("rope.freq_base", 10000.0),
            unrotated=UNROTATED[self._family],
            attention_scale=value("attention.scale") or head_size**-0.5,
            embedding_scale=value("embedding_scale") or 1,
            residual_scale=value("residual_scale") or 1,
            logit_scale=1 / (value("logit_scale") or 1),
        )
