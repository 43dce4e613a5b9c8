"""A BERT checkpoint as an int8 ONNX graph, so that running it needs no torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lazzi.models.onnx_schema import DATA_TYPES, FLOAT_ATTRIBUTE, INT_ATTRIBUTE, model_class

Weights = Mapping[str, NDArray[Any]]
Message = dict[str, Any]
CONTRIB = "com.microsoft"
VECTORS = "float32", 1, "tokens", "width"


def build_graph(weights: Weights, config: Mapping[str, Any], fork: int = 0) -> bytes:
    """Maps one text's `words`, from `word_table`, to a vector per token.

    A second output has the vectors as they go into layer `fork`.
    """
    graph = _Graph(weights, config)
    states = [graph.embed()]
    for index in range(config["num_hidden_layers"]):
        states.append(graph.layer(states[-1], index))
    inputs = [_value("words", *VECTORS), _value("positions", "int64", 1, "tokens")]
    return graph.model(inputs, [states[-1], states[fork]])


def build_branch(weights: Weights, config: Mapping[str, Any], fork: int) -> bytes:
    """The layers from `fork` on."""
    graph, state = _Graph(weights, config), "early"
    for index in range(fork, config["num_hidden_layers"]):
        state = graph.layer(state, index)
    return graph.model([_value("early", *VECTORS)], [state])


def adapted(weights: Weights, adapter: Weights) -> Weights:
    """`adapter` has low-rank pairs, `LAYER.up` and `LAYER.down`. Folded in, they cost nothing."""
    folded = dict(weights)
    for name in (key.removesuffix(".up") for key in adapter if key.endswith(".up")):
        up, down = (adapter[f"{name}.{end}"].astype(np.float32) for end in ("up", "down"))
        folded[f"{name}.weight"] = weights[f"{name}.weight"] + up @ down
    return folded


def word_table(weights: Weights) -> NDArray[Any]:
    """A row for each token: its vector in eight bits, and the scale of that."""
    values, scale = _quantise(weights["embeddings.word_embeddings.weight"], 127)
    table = np.empty(len(scale), [("scale", np.float32), ("values", np.int8, values.shape[1])])
    table["scale"], table["values"] = scale, values
    return table


def _quantise(rows: NDArray[Any], top: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scale = np.maximum(np.maximum(rows.max(axis=1), -rows.min(axis=1)), 1e-8) / top
    scaled = rows / scale[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), scale.astype(np.float32)


def _value(name: str, kind: str, *shape: int | str) -> Message:
    dims = [{"dim_value" if isinstance(size, int) else "dim_param": size} for size in shape]
    tensor = {"elem_type": DATA_TYPES[kind], "shape": {"dim": dims}}
    return {"name": name, "type": {"tensor_type": tensor}}


def _attribute(name: str, value: float) -> Message:
    if isinstance(value, int):
        return {"name": name, "type": INT_ATTRIBUTE, "i": value}
    return {"name": name, "type": FLOAT_ATTRIBUTE, "f": value}


class _Graph:
    def __init__(self, weights: Weights, config: Mapping[str, Any]) -> None:
        self.weights = weights
        self.epsilon, self.heads = config["layer_norm_eps"], config["num_attention_heads"]
        self.nodes: list[Message] = []
        self.constants: list[Message] = []

    def model(self, inputs: list[Message], outputs: list[str]) -> bytes:
        body = {"name": "encoder", "node": self.nodes, "initializer": self.constants}
        ends = {"input": inputs, "output": [_value(name, *VECTORS) for name in outputs]}
        opsets = [{"domain": "", "version": 17}, {"domain": CONTRIB, "version": 1}]
        model = model_class()(ir_version=8, opset_import=opsets, graph=body | ends)
        return bytes(model.SerializeToString())

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        kind, data = DATA_TYPES[array.dtype.name], array.tobytes()
        self.constants.append(
            {"name": name, "dims": array.shape, "data_type": kind, "raw_data": data}
        )
        return name

    def apply(self, operator: str, *inputs: str, domain: str = "", **attributes: float) -> str:
        name = f"node{len(self.nodes)}"
        node = {"op_type": operator, "domain": domain, "input": inputs, "output": [name]}
        self.nodes.append(node | {"attribute": [_attribute(*pair) for pair in attributes.items()]})
        return name

    def embed(self) -> str:
        places = (
            self.weights["embeddings.position_embeddings.weight"]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        placed = self.apply("Gather", self.constant(places), "positions")
        return self.add_and_norm("words", placed, "embeddings")

    def layer(self, state: str, index: int) -> str:
        name = f"encoder.layer.{index}"
        parts = [
            self.linear(state, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        mixed = self.apply("MultiHeadAttention", *parts, num_heads=self.heads, domain=CONTRIB)
        attended = self.linear(mixed, f"{name}.attention.output.dense")
        state = self.add_and_norm(state, attended, f"{name}.attention.output")
        wide = self.apply("Gelu", self.linear(state, f"{name}.intermediate.dense"), domain=CONTRIB)
        return self.add_and_norm(state, self.linear(wide, f"{name}.output.dense"), f"{name}.output")

    def linear(self, state: str, name: str) -> str:
        # Seven bits: with eight, processors that lack VNNI overflow and answer differently.
        rows, scale = _quantise(self.weights[f"{name}.weight"], 63)
        zero = np.zeros(len(scale), np.int8)
        constants: list[NDArray[Any]] = [rows.T, scale, zero, self.weights[f"{name}.bias"]]
        return self.apply(
            "DynamicQuantizeMatMul", state, *map(self.constant, constants), domain=CONTRIB
        )

    def add_and_norm(self, first: str, second: str, name: str) -> str:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.apply(
            "LayerNormalization",
            self.apply("Add", first, second),
            self.constant(gain),
            self.constant(bias),
            epsilon=self.epsilon,
        )
