"""Round a model's weights to four bits so that its work on its own examples changes least.

Rounding each weight alone harms a small model. Here the error of each is made up by those not yet
rounded, as in GPTQ (Frantar et al., 2022). The result lies on the grid of llama.cpp's Q4_0, so
that writing the file changes it no further.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from tqdm import tqdm

# In Q4_0, so many weights share a scale, at which the largest of them is LOWEST.
GROUP, LOWEST, HIGHEST = 32, -8, 7
# The layers of a block that read the same input.
TOGETHER = (
    ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    ("self_attn.o_proj",),
    ("mlp.gate_proj", "mlp.up_proj"),
    ("mlp.down_proj",),
)
# A few thousand tokens show chance likenesses between inputs. This much of each is disbelieved.
DAMPING = 0.1
COLUMNS_AT_ONCE = 64


def round_to_four_bits(model: Any, texts: Sequence[Any]) -> None:
    """In place. Each of `texts` is a tensor of tokens."""
    groups = [
        [block.get_submodule(name) for name in names]
        for block in model.model.layers
        for names in TOGETHER
    ]
    groups = [layers for layers in groups if layers[0].in_features % GROUP == 0]
    with torch.no_grad():
        moments = _moments(model, [layers[0] for layers in groups], texts)
        # Tens of thousands of tiny steps: on a busy machine, threads only wait for each other.
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        for layers in tqdm(groups, "Rounding to four bits"):
            whole = rounded(torch.cat([layer.weight for layer in layers]).cpu(), moments.pop(0))
            parts = whole.split([layer.out_features for layer in layers])
            for layer, part in zip(layers, parts, strict=True):
                layer.weight.copy_(part)
        torch.set_num_threads(threads)


def _moments(model: Any, layers: Sequence[Any], texts: Sequence[Any]) -> list[Any]:
    """For each layer, the sums of the products of its inputs."""
    sums = [torch.zeros(layer.in_features, layer.in_features) for layer in layers]

    def note(total: Any, _layer: Any, inputs: Any) -> None:
        rows = inputs[0][0]
        total += (rows.T @ rows).cpu()

    hooks = [
        layer.register_forward_pre_hook(partial(note, total))
        for layer, total in zip(layers, sums, strict=True)
    ]
    for tokens in tqdm(texts, "Reading examples"):
        model.model(tokens[None].to(model.device), use_cache=False)
    for hook in hooks:
        hook.remove()
    return sums


def rounded(weights: Any, moments: Any) -> Any:
    """`weights` has a row for each output, and `moments` a row and a column for each input."""
    grouped = weights.reshape(len(weights), -1, GROUP)
    largest = grouped.abs().argmax(-1, keepdim=True)
    scales = (grouped.gather(-1, largest) / LOWEST).half().float().expand_as(grouped)
    # The weight that sets a scale must stay where it is, or the scale would be found anew.
    tops = torch.full_like(grouped, HIGHEST).scatter(-1, largest, LOWEST)
    # The inputs that matter most go first, while there are most others to make up for them.
    order = moments.diagonal().argsort(descending=True)
    left, scales, tops = (each.reshape(weights.shape).T[order] for each in (weights, scales, tops))
    steps = torch.where(scales == 0, 0, 1 / scales)
    moments = moments[order][:, order]
    moments.diagonal().mul_(1 + DAMPING).add_(1e-6)
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(moments))
    shares = torch.linalg.cholesky(inverse, upper=True)
    shares = shares / shares.diagonal()[:, None]
    for start in range(0, len(left), COLUMNS_AT_ONCE):
        end = min(start + COLUMNS_AT_ONCE, len(left))
        errors = []
        for at in range(start, end):
            level = (left[at] * steps[at]).round_().clamp_(min=LOWEST).clamp_(max=tops[at])
            kept = level.mul_(scales[at])
            errors.append(left[at] - kept)
            left[at] = kept
            left[at + 1 : end].addr_(shares[at, at + 1 : end], errors[-1], alpha=-1)
        left[end:].addmm_(shares[start:end, end:].T, torch.stack(errors), alpha=-1)
    return left[order.argsort()].T
