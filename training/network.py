"""The encoder in torch, with low-rank updates to its upper layers, and the reader's heads."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

LAYERS, HEADS, WIDTH, EPSILON = 12, 12, 384, 1e-12
ADAPTED = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


class Adapted(nn.Module):
    def __init__(self, weights: Mapping[str, Tensor], frozen: int, rank: int) -> None:
        super().__init__()
        self.weights, self.frozen = weights, frozen
        self.names = [
            f"encoder.layer.{n}.{part}" for n in range(frozen, LAYERS) for part in ADAPTED
        ]
        shapes = [weights[f"{name}.weight"].shape for name in self.names]
        self.down = nn.ParameterList(torch.randn(rank, wide) / wide**0.5 for _, wide in shapes)
        self.up = nn.ParameterList(torch.zeros(tall, rank) for tall, _ in shapes)

    def lower(self, ids: Tensor, mask: Tensor) -> Tensor:
        """The layers that training leaves alone."""
        state = (
            self.weights["embeddings.word_embeddings.weight"][ids]
            + self.weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        state = self._norm(state, "embeddings")
        for index in range(self.frozen):
            state = self._layer(state, mask, f"encoder.layer.{index}")
        return state

    def adapter(self) -> dict[str, Tensor]:
        pairs = {"up": self.up, "down": self.down}
        return {
            f"{name}.{end}": factors[at].detach().half()
            for at, name in enumerate(self.names)
            for end, factors in pairs.items()
        }

    @torch.no_grad()
    def restore_adapter(self, saved: Mapping[str, Tensor]) -> None:
        for at, name in enumerate(self.names):
            self.up[at].copy_(saved[f"{name}.up"])
            self.down[at].copy_(saved[f"{name}.down"])

    def _layer(self, state: Tensor, mask: Tensor, name: str) -> Tensor:
        parts = (self._linear(state, name, part) for part in ADAPTED[:3])
        attended = self._linear(attend(*parts, mask), name, ADAPTED[3])
        state = self._norm(state + attended, f"{name}.attention.output")
        wide = functional.gelu(self._linear(state, name, ADAPTED[4]))
        return self._norm(state + self._linear(wide, name, ADAPTED[5]), f"{name}.output")

    def _linear(self, x: Tensor, name: str, part: str) -> Tensor:
        key = f"{name}.{part}"
        rows = x.flatten(0, 1)
        result = functional.linear(rows, self.weights[f"{key}.weight"], self.weights[f"{key}.bias"])
        if key in self.names:
            at = self.names.index(key)
            up, down = self.up[at].to(x.dtype), self.down[at].to(x.dtype)
            result.addmm_(functional.linear(rows, down), up.T)
        return result.unflatten(0, x.shape[:2])

    def _norm(self, state: Tensor, name: str) -> Tensor:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(state, (WIDTH,), gain, bias, EPSILON)


class Network(Adapted):
    def __init__(self, weights: Mapping[str, Tensor], frozen: int, rank: int, labels: int) -> None:
        super().__init__(weights, frozen, rank)
        self.acts = nn.Linear(2 * WIDTH, labels)
        self.tags = nn.Linear(WIDTH, 2)
        # Leads back to the published model's sentence vectors, which paraphrases are found with.
        self.meaning = nn.Linear(WIDTH, WIDTH)
        with torch.no_grad():
            self.meaning.weight.copy_(torch.eye(WIDTH))
            self.meaning.bias.zero_()

    def upper(self, state: Tensor, mask: Tensor) -> Tensor:
        for index in range(self.frozen, LAYERS):
            state = self._layer(state, mask, f"encoder.layer.{index}")
        return state

    @torch.no_grad()
    def restore(self, saved: Mapping[str, Tensor], rows: Mapping[int, int]) -> None:
        """Start from earlier weights. `rows` maps each act that they knew to its row there."""
        self.restore_adapter(saved)
        for part in ("weight", "bias"):
            getattr(self.tags, part).copy_(saved[f"tags.{part}"])
            getattr(self.meaning, part).copy_(saved[f"meaning.{part}"])
            getattr(self.acts, part)[list(rows)] = saved[f"acts.{part}"][
                list(rows.values())
            ].float()


def attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    heads = (x.float().unflatten(2, (HEADS, -1)).transpose(1, 2) for x in (query, key, value))
    mixed = functional.scaled_dot_product_attention(*heads, mask[:, None, None, :])
    return mixed.transpose(1, 2).flatten(2).to(query.dtype)


def mean(state: Tensor, mask: Tensor) -> Tensor:
    return (state * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def pooled(state: Tensor, mask: Tensor) -> Tensor:
    """The maximum lets one telling word outweigh a long, idle sentence."""
    return torch.cat([mean(state, mask), state.masked_fill(~mask[..., None], -9).amax(1)], 1)
