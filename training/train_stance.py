"""Rebuild stance.safetensors from exchanges/. README.md says how to run it."""

import argparse
import random
import time
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import torch
from exchanges import (
    EXCHANGES,
    Example,
    beside_the_point,
    both_ways,
    from_lines,
    read,
    with_chatter,
)
from network import LAYERS, WIDTH, Adapted, pooled
from safetensors.numpy import load_file
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from train import WEIGHTS

from lazzi.models.encoder import WINDOW_TOKENS, source_folder
from lazzi.models.encoder_graph import adapted
from lazzi.validation.grams import BUCKETS, grams
from lazzi.validation.stance import MARKS, ROLES, SAID, Exchange

BATCH, NUDGE = 32, 2.0
# How often the move's label is left out, as it is where a game decides the verdict itself.
UNLABELLED = 0.15
# The shares of lines/ and of the oblique replies that come up in an epoch.
FROM_LINES, OBLIQUE = 0.12, 0.2


@dataclass
class Batch:
    states: Tensor
    roles: Tensor  # -1 for padding.
    moved: Tensor
    grams: list[Tensor]


class Branch(Adapted):
    """A second copy of the upper layers, which reads a reply and its context as one text."""

    def __init__(self, weights: Mapping[str, Tensor], frozen: int, rank: int) -> None:
        super().__init__(weights, frozen, rank)
        self.roles = nn.Parameter(torch.zeros(len(ROLES), WIDTH))
        # One set of marks for an answer to a move, and one for talk.
        self.marks = nn.Linear(2 * WIDTH, 2 * len(MARKS))
        self.grams = nn.EmbeddingBag(BUCKETS, 2 * len(MARKS), mode="sum", sparse=True)
        nn.init.zeros_(self.grams.weight)
        nn.init.constant_(self.marks.bias, -2)

    def forward(self, batch: Batch) -> Tensor:
        """By reply, opinion (the encoder's, the letter sequences') and mark."""

        def thinned(x: Tensor, share: float = 0.1) -> Tensor:
            return functional.dropout(x, share, self.training)

        roles = 3 * functional.embedding(batch.roles.clamp(min=0), self.roles)
        state = thinned(batch.states) + roles.to(batch.states.dtype)
        for index in range(self.frozen, LAYERS):
            state = self._layer(state, batch.roles >= 0, f"encoder.layer.{index}")
        by_sense = self.marks(thinned(pooled(state.float(), batch.roles >= SAID)))
        sizes = torch.tensor([len(bag) for bag in batch.grams])
        shares = thinned((sizes**-0.5).repeat_interleave(sizes), 0.3)
        by_heart = self.grams(torch.cat(batch.grams), sizes.cumsum(0) - sizes, shares)
        talk, move = torch.stack([by_sense, by_heart], 1).chunk(2, 2)
        return torch.where(batch.moved[:, None, None], move, talk)

    def saved(self) -> dict[str, Tensor]:
        scale = self.grams.weight.abs().max() / 127
        heads = {"marks.weight": self.marks.weight, "marks.bias": self.marks.bias}
        heads |= {"roles": 3 * self.roles, "grams.scale": scale[None]}
        saved = {name: each.detach().half() for name, each in heads.items()}
        table = (self.grams.weight.detach() / scale).round().to(torch.int8)
        return saved | self.adapter() | {"grams.weight": table}


class Texts:
    """Each text after the layers that the branch shares with the reader, which run only once."""

    def __init__(self, net: Branch) -> None:
        self._net, self._states = net, dict[str, Tensor]()
        self._tokenizer = Tokenizer.from_file(str(source_folder() / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(WINDOW_TOKENS + 2)

    @torch.no_grad()
    def read(self, examples: Iterable[Example]) -> None:
        texts = {text for each in examples for _, text in _parts(each.exchange)}
        new = {text: self._tokenizer.encode(text).ids for text in texts - self._states.keys()}
        for _, alike in groupby(sorted(new, key=lambda t: len(new[t])), lambda t: len(new[t])):
            rows = list(alike)
            for some in (rows[at : at + 128] for at in range(0, len(rows), 128)):
                ids = torch.tensor([new[text] for text in some])
                self._states.update(zip(some, self._net.lower(ids, ids >= 0), strict=True))

    def batches(self, examples: list[Example]) -> list[list[Example]]:
        """Of like length, to save on padding."""
        self.read(examples)
        rows = sorted(examples, key=lambda e: len(self._roles(e.exchange)) + 3 * random.random())
        return [rows[at : at + BATCH] for at in range(0, len(rows), BATCH)]

    def batch(self, exchanges: list[Exchange]) -> Batch:
        states = [torch.cat([self._states[text] for _, text in _parts(e)]) for e in exchanges]
        return Batch(
            pad_sequence(states, True),
            pad_sequence([torch.tensor(self._roles(each)) for each in exchanges], True, -1),
            torch.tensor([each.move is not None for each in exchanges]),
            [torch.tensor(grams(" ".join(each.reply))) for each in exchanges],
        )

    def _roles(self, exchange: Exchange) -> list[int]:
        return [role for role, text in _parts(exchange) for _ in range(len(self._states[text]))]


def _parts(exchange: Exchange) -> list[tuple[int, str]]:
    context, own = exchange.parts()
    return context + own


def targets(examples: list[Example]) -> tuple[Tensor, Tensor]:
    marks = [[mark in each.marks for mark in MARKS] for each in examples]
    known = [[mark in each.known for mark in MARKS] for each in examples]
    return torch.tensor(marks).float(), torch.tensor(known)


def loss_of(logits: Tensor, examples: list[Example]) -> Tensor:
    marks, known = targets(examples)
    soft = (0.003 + 0.98 * marks)[:, None].expand_as(logits)
    losses = functional.binary_cross_entropy_with_logits(logits, soft, reduction="none")
    return (losses * known[:, None]).sum() / len(examples)


def learn(net: Branch, batch: Batch, examples: list[Example]) -> None:
    """Twice: the second time from vectors that are nudged the way that hurts most."""
    states = batch.states.requires_grad_()
    loss_of(net(batch), examples).backward()
    nudge = NUDGE * functional.normalize(states.grad.float().flatten(1)).view_as(states)
    nudged = replace(batch, states=states.detach() + nudge.to(states.dtype))
    loss_of(net(nudged)[:, :1], examples).backward()


@torch.no_grad()
def examine(net: Branch, texts: Texts, examples: list[Example]) -> str:
    """The share of each mark that is found, where 2% of the replies without it are marked."""
    net.eval()
    parts = texts.batches(examples)
    logits = torch.cat([net(texts.batch([e.exchange for e in part]))[:, 0] for part in parts])
    net.train()
    examples, found = [each for part in parts for each in part], []
    moved = torch.tensor([each.exchange.move is not None for each in examples])
    marks, known = (each.bool().T for each in targets(examples))
    for mark, scores, has, told in zip(MARKS, logits.T, marks, known, strict=True):
        others = scores[told & ~has & (moved | (mark not in ("yes", "no")))]
        found.append(f"{mark} {(scores[has] > others.quantile(0.98)).float().mean():.1%}")
    return ", ".join(found)


def reader_weights(kind: torch.dtype) -> dict[str, Tensor]:
    files = (source_folder() / "model.safetensors", WEIGHTS / "adapter.safetensors")
    folded = adapted(*map(load_file, files))
    return {name: torch.from_numpy(array).to(kind) for name, array in folded.items()}


def an_epoch(plain: list[Example], oblique: list[Example], lines: list[Example]) -> list[Example]:
    written = plain + random.sample(oblique, int(OBLIQUE * len(oblique)))
    due = [*with_chatter(written, lines), *both_ways(plain), *beside_the_point(written)]
    due += random.sample(lines, int(FROM_LINES * len(lines)))
    return [
        replace(each, exchange=replace(each.exchange, move=""))
        if each.exchange.move and random.random() < UNLABELLED
        else each
        for each in due
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--shared", type=int, default=8, help="layers shared with the reader")
    parser.add_argument("--rank", type=int, default=32)
    parser.add_argument("--bf16", action="store_true", help="faster, if the processor has it")
    parser.add_argument("--out", type=Path, default=WEIGHTS / "stance.safetensors")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.manual_seed(0)
    random.seed(0)
    torch.sparse.check_sparse_tensor_invariants.disable()
    plain, oblique, kept_back = [], [], []
    for path in sorted(EXCHANGES.glob("*.txt")):
        for each in read(path):
            scene = each.exchange.fact or each.exchange.player
            aside = scene and zlib.crc32(scene.encode()) % 20 == 0
            (oblique if "oblique" in path.stem else kept_back if aside else plain).append(each)
    kind = torch.bfloat16 if options.bf16 else torch.float32
    net = Branch(reader_weights(kind), options.shared, options.rank)
    texts = Texts(net)
    dense = [each for each in net.parameters() if each is not net.grams.weight]
    optimisers = (
        torch.optim.AdamW(dense, weight_decay=0.05, fused=True),
        torch.optim.Adagrad(net.grams.parameters(), 0.5, initial_accumulator_value=1e-5),
    )
    print(f"{len(plain)} plain replies, {len(oblique)} oblique, {len(kept_back)} kept back")
    for epoch in range(options.epochs):
        steps = texts.batches(an_epoch(plain, oblique, list(from_lines(plain, epoch))))
        random.shuffle(steps)
        for step, examples in enumerate(steps):
            done = (epoch + step / len(steps)) / options.epochs
            optimisers[0].param_groups[0]["lr"] = options.rate * min(done / 0.05 + 0.02, 1 - done)
            net.zero_grad()
            learn(net, texts.batch([each.exchange for each in examples]), examples)
            torch.nn.utils.clip_grad_norm_(dense, 1.0)
            for optimiser in optimisers:
                optimiser.step()
        found, spent = examine(net, texts, kept_back), time.process_time()
        print(f"epoch {epoch + 1}: {found}, {spent:.0f} s", flush=True)
        save_file(net.saved(), options.out)


if __name__ == "__main__":
    main()
