"""A Llama-like model as an OpenVINO graph, whose memory of past tokens is an input."""

from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as op

from lazzi.models.llama.vino.weights import Weights

Node = Any


def build(weights: Weights) -> ov.Model:
    """Its inputs are `_Graph.inputs`, `Cells.scales`, and then each part of `Cells.table`.

    It gives the new keys and values and each row's last vector.
    """
    graph, shape = _Graph(weights), weights.shape
    state = graph.inputs["tokens"]
    for layer in range(shape.layers):
        name = f"blk.{layer}"
        parts = graph.linear(graph.norm(state, f"{name}.attn_norm"), f"{name}.qkv")
        state = graph.added(state, graph.linear(graph.attend(parts, layer), f"{name}.out"))
        normed = graph.norm(state, f"{name}.ffn_norm")
        gate, up = (graph.linear(normed, f"{name}.{part}") for part in ("gate", "up"))
        state = graph.added(state, graph.linear(op.multiply(op.swish(gate), up), f"{name}.down"))
    last = op.multiply(graph.norm(state, "output_norm"), np.float32(shape.logit_scale))
    inputs = [*graph.inputs.values(), graph.scales, *graph.past]
    return ov.Model([op.concat(graph.new, 0), last], inputs)


def build_head(weights: Weights) -> ov.Model:
    """From a row's last vector to rough logits."""
    last = op.parameter([1, weights.shape.width], ov.Type.f32)
    rough = _Graph(weights).linear(op.multiply(last, weights["spread"].copy()), "rough")
    return ov.Model([rough], [last])


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self._weights, self._shape = weights, weights.shape
        shape = weights.shape
        # The mask is what each row adds to its scores: of the cells, and then of the rows.
        widths = {"tokens": shape.width, "cos": shape.head_size, "sin": shape.head_size, "mask": -1}
        self.inputs = {name: op.parameter([-1, n], ov.Type.f32) for name, n in widths.items()}
        parts = 2 * shape.layers
        self.scales = op.parameter([parts, shape.kv_heads, -1, 1], ov.Type.f32)
        self._scales = op.split(
            op.reshape(self.scales, [parts * shape.kv_heads, -1, 1], False), 0, parts
        ).outputs()
        self.past = [
            op.parameter([shape.kv_heads, -1, shape.head_size], ov.Type.i8) for _ in range(parts)
        ]
        self.new: list[Node] = []

    def linear(self, state: Node, name: str) -> Node:
        width = state.get_output_partial_shape(0)[1].get_length()
        values, scales = self._weights[name], self._weights[f"{name}.scales"]
        four_bits = values.dtype == np.uint8
        group = values.shape[1] * (2 if four_bits else 1)
        dims = [len(values) * group // width, width // group, group]
        tensor = ov.Tensor(values, ov.Shape(dims), ov.Type.i4 if four_bits else ov.Type.i8)
        # OpenVINO knows this run of steps, and keeps the weights packed.
        matrix = op.convert(ov.op.Constant(tensor, shared_memory=True), "f32")
        matrix = op.multiply(matrix, op.constant(scales.reshape(*dims[:2], 1), shared_memory=True))
        return op.matmul(state, op.reshape(matrix, [dims[0], width], False), False, True)

    def norm(self, state: Node, name: str) -> Node:
        squares = op.reduce_mean(op.power(state, np.float32(2)), [-1], True)
        root = op.sqrt(op.add(squares, np.float32(self._shape.epsilon)))
        scaled = op.multiply(state, op.power(root, np.float32(-1)))
        return op.multiply(op.constant(self._weights[name].copy()), scaled)

    def added(self, state: Node, change: Node) -> Node:
        scale = self._shape.residual_scale
        return op.add(state, change if scale == 1 else op.multiply(change, np.float32(scale)))

    def attend(self, parts: Node, layer: int) -> Node:
        shape, inputs = self._shape, self.inputs
        heads, shared, size = shape.heads, shape.kv_heads, shape.head_size
        by_head = op.transpose(op.reshape(parts, [-1, heads + 2 * shared, size], False), [1, 0, 2])
        placed, values = op.variadic_split(by_head, 0, [heads + shared, shared]).outputs()
        if not shape.unrotated or (layer + 1) % shape.unrotated:
            swapped = op.gather(placed, np.arange(size, dtype=np.int32) ^ 1, 2)
            placed = op.add(op.multiply(placed, inputs["cos"]), op.multiply(swapped, inputs["sin"]))
        queries, keys = op.variadic_split(placed, 0, [heads, shared]).outputs()
        self.new += [keys, values]
        old_keys, old_values = (
            op.multiply(op.convert(self.past[part], "f32"), self._scales[part])
            for part in (2 * layer, 2 * layer + 1)
        )
        # The heads that share a key are laid end to end, so that no key is copied for each.
        queries = op.reshape(queries, [shared, -1, size], False)
        scores = op.matmul(queries, op.concat([old_keys, keys], 1), False, True)
        scores = op.add(op.multiply(scores, np.float32(shape.attention_scale)), inputs["mask"])
        mixed = op.matmul(op.softmax(scores, 2), op.concat([old_values, values], 1), False, False)
        by_row = op.transpose(op.reshape(mixed, [heads, -1, size], False), [1, 0, 2])
        return op.reshape(by_row, [-1, heads * size], False)
