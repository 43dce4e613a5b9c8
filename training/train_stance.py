"""Rebuild stance.safetensors from exchanges/. README.md says how to run it."""

import argparse
import random
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from exchanges import (
    EXCHANGES,
    Example,
    from_lines,
    joined,
    on_facts,
    read,
    small_talk,
    with_chatter,
)
from network import LAYERS, WIDTH, Adapted, pooled
from safetensors.numpy import load_file
from safetensors.torch import load_file as load_tensors
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from train import WEIGHTS

from lazzi.models.encoder import WINDOW_TOKENS, source_folder
from lazzi.models.encoder_graph import adapted
from lazzi.validation.grams import BUCKETS, grams
from lazzi.validation.stance import MARKS, ROLES, SAID, TRUTHS, Exchange

NUDGE, CLAIM = 2.0, 192
HEADS = ("marks", "claim", "compared", "truths")
# How often the move's label is left out, as it is where a game decides the verdict itself.
UNLABELLED = 0.15
# The shares of lines/ and of the oblique replies that come up in an epoch.
FROM_LINES, OBLIQUE = 0.12, 0.2
# How often each reply to a fact does.
FACT_ROUNDS = 2


@dataclass
class Batch:
    """Every example has a fact, or none has."""

    states: Tensor  # A row for each different reply or fact.
    roles: Tensor  # -1 for padding.
    replies: Tensor  # Each example's rows.
    facts: Tensor
    moved: Tensor
    grams: Tensor  # Of every reply, end to end.
    sizes: Tensor


class Branch(Adapted):
    """A second copy of the upper layers, which reads a reply and its context as one text."""

    def __init__(self, weights: Mapping[str, Tensor], frozen: int, rank: int) -> None:
        super().__init__(weights, frozen, rank)
        self.roles = nn.Parameter(torch.zeros(len(ROLES), WIDTH))
        # One set of marks for an answer to a move, and one for talk.
        self.marks = nn.Linear(2 * WIDTH, 2 * len(MARKS))
        self.grams = nn.EmbeddingBag(BUCKETS, 2 * len(MARKS), mode="sum", sparse=True)
        self.claim = nn.Linear(2 * WIDTH, CLAIM)
        self.compared = nn.Linear(3 * CLAIM, CLAIM)
        self.truths = nn.Linear(CLAIM, len(TRUTHS))
        nn.init.zeros_(self.grams.weight)
        nn.init.constant_(self.marks.bias, -2)

    def forward(self, batch: Batch) -> Tensor:
        """By reply, opinion (the encoder's, the letter sequences'), and mark or truth."""

        def thinned(x: Tensor, share: float = 0.1) -> Tensor:
            return functional.dropout(x, share, self.training)

        roles = 3 * functional.embedding(batch.roles.clamp(min=0), self.roles)
        state = thinned(batch.states) + roles.to(batch.states.dtype)
        for index in range(self.frozen, LAYERS):
            state = self._layer(state, batch.roles >= 0, f"encoder.layer.{index}")
        vectors = thinned(pooled(state.float(), batch.roles >= SAID))
        replies, sizes = vectors[batch.replies], batch.sizes
        if len(batch.facts):
            return self._against_facts(replies, vectors[batch.facts])[:, None]
        shares = thinned((sizes**-0.5).repeat_interleave(sizes), 0.3)
        by_heart = self.grams(batch.grams, sizes.cumsum(0) - sizes, shares)
        talk, move = torch.stack([self.marks(replies), by_heart], 1).chunk(2, 2)
        return torch.where(batch.moved[:, None, None], move, talk)

    def _against_facts(self, replies: Tensor, facts: Tensor) -> Tensor:
        """The product shows where two claims have opposite signs, which attention never learns."""
        halves = (each.unflatten(1, (2, WIDTH)) for each in (replies, facts))
        said, so = (self.claim(functional.layer_norm(x, (WIDTH,)).flatten(1)) for x in halves)
        compared = self.compared(torch.cat([said * so, (said - so).abs(), said], 1))
        return self.truths(functional.dropout(compared.relu(), 0.1, self.training))

    @torch.no_grad()
    def restore(self, saved: Mapping[str, Tensor]) -> None:
        self.restore_adapter(saved)
        self.roles.copy_(saved["roles"] / 3)
        self.grams.weight.copy_(saved["grams.weight"] * saved["grams.scale"].float())
        for name, values in self.named_parameters():
            if name.partition(".")[0] in HEADS:
                values.copy_(saved[name])

    def saved(self) -> dict[str, Tensor]:
        scale = self.grams.weight.abs().max() / 127
        heads = {
            f"{name}.{part}": values
            for name in HEADS
            for part, values in getattr(self, name).named_parameters()
        }
        heads |= {"roles": 3 * self.roles, "grams.scale": scale[None]}
        saved = {name: each.detach().half() for name, each in heads.items()}
        table = (self.grams.weight.detach() / scale).round().to(torch.int8)
        return saved | self.adapter() | {"grams.weight": table}


class Texts:
    """Each text after the layers that the branch shares with the reader, which run only once."""

    def __init__(self, net: Branch, size: int) -> None:
        self._net, self._size, self._states = net, size, dict[str, Tensor]()
        self._tokenizer = Tokenizer.from_file(str(source_folder() / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(WINDOW_TOKENS + 2)

    @torch.no_grad()
    def read(self, examples: list[Example]) -> None:
        texts = {text for each in examples for _, text in _parts(each.exchange)}
        texts |= {each.fact for each in examples}
        new = {text: self._tokenizer.encode(text).ids for text in texts - self._states.keys()}
        for _, alike in groupby(sorted(new, key=lambda t: len(new[t])), lambda t: len(new[t])):
            rows = list(alike)
            for some in (rows[at : at + 128] for at in range(0, len(rows), 128)):
                ids = self._tensor([new[text] for text in some])
                self._states.update(zip(some, self._net.lower(ids, ids >= 0), strict=True))

    def batches(self, examples: list[Example]) -> list[list[Example]]:
        """Of like length, to save on padding."""
        self.read(examples)
        rows = sorted(examples, key=lambda e: len(self._roles(e.exchange)) + 3 * random.random())
        return [rows[at : at + self._size] for at in range(0, len(rows), self._size)]

    def batch(self, examples: list[Example]) -> Batch:
        exchanges = [each.exchange for each in examples]
        facts = [Exchange((each.fact,)) for each in examples if each.fact]
        rows = {each: at for at, each in enumerate(dict.fromkeys(exchanges + facts))}
        states = [torch.cat([self._states[text] for _, text in _parts(each)]) for each in rows]
        longest, bags = max(map(len, states)), [_grams(each.reply) for each in exchanges]
        return Batch(
            pad_sequence(states, True),
            self._tensor([(self._roles(each) + [-1] * longest)[:longest] for each in rows]),
            self._tensor([rows[each] for each in exchanges]),
            self._tensor([rows[each] for each in facts]),
            self._tensor([each.move is not None for each in exchanges]),
            self._tensor([gram for bag in bags for gram in bag]),
            self._tensor([len(bag) for bag in bags]),
        )

    def _tensor(self, values: list[Any]) -> Tensor:
        return torch.from_numpy(np.array(values)).to(self._net.roles.device)

    def _roles(self, exchange: Exchange) -> list[int]:
        return [role for role, text in _parts(exchange) for _ in range(len(self._states[text]))]


@cache
def _grams(reply: tuple[str, ...]) -> list[int]:
    return grams(" ".join(reply))


@cache
def _parts(exchange: Exchange) -> list[tuple[int, str]]:
    context, own = exchange.parts()
    return context + own


def targets(examples: list[Example]) -> tuple[Tensor, Tensor]:
    names = TRUTHS if examples[0].fact else MARKS
    marks = [[name in each.marks for name in names] for each in examples]
    known = [[name in each.known for name in names] for each in examples]
    return torch.tensor(marks).float(), torch.tensor(known)


def loss_of(logits: Tensor, examples: list[Example]) -> Tensor:
    marks, known = (each.to(logits.device) for each in targets(examples))
    soft = (0.003 + 0.98 * marks)[:, None].expand_as(logits)
    losses = functional.binary_cross_entropy_with_logits(logits, soft, reduction="none")
    return (losses * known[:, None]).sum() / len(examples)


def learn(net: Branch, batch: Batch, examples: list[Example]) -> None:
    """Twice: the second time from vectors that are nudged the way that hurts most."""
    states = batch.states.requires_grad_()
    loss_of(net(batch), examples).backward()
    if len(batch.facts):
        return
    nudge = NUDGE * functional.normalize(states.grad.float().flatten(1)).view_as(states)
    nudged = replace(batch, states=states.detach() + nudge.to(states.dtype))
    loss_of(net(nudged)[:, :1], examples).backward()


@torch.no_grad()
def examine(net: Branch, texts: Texts, examples: list[Example]) -> str:
    """The share of each mark that is found, where 2% of the replies without it are marked."""
    net.eval()
    parts = texts.batches(examples)
    logits = torch.cat([net(texts.batch(part))[:, 0] for part in parts]).cpu()
    net.train()
    names = TRUTHS if examples[0].fact else MARKS
    examples, found = [each for part in parts for each in part], []
    moved = torch.tensor([each.exchange.move is not None for each in examples])
    marks, known = (each.bool().T for each in targets(examples))
    for mark, scores, has, told in zip(names, logits.T, marks, known, strict=True):
        others = scores[told & ~has & (moved | (mark not in ("yes", "no")))]
        found.append(f"{mark} {(scores[has] > others.quantile(0.98)).float().mean():.1%}")
    return ", ".join(found)


def reader_weights(device: str, kind: torch.dtype) -> dict[str, Tensor]:
    files = (source_folder() / "model.safetensors", WEIGHTS / "adapter.safetensors")
    folded = adapted(*map(load_file, files))
    return {name: torch.from_numpy(array).to(device, kind) for name, array in folded.items()}


def an_epoch(plain: list[Example], oblique: list[Example], lines: list[Example]) -> list[Example]:
    written = plain + random.sample(oblique, int(OBLIQUE * len(oblique)))
    marked = [each for each in written if not each.fact]
    due = [*with_chatter(marked, lines), *joined(plain), *small_talk(written)]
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
    parser.add_argument("--device", default="cpu", help="cuda, for a graphics card")
    parser.add_argument("--batch", type=int, default=32)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--shared", type=int, default=8, help="layers shared with the reader")
    parser.add_argument("--rank", type=int, default=32)
    parser.add_argument("--bf16", action="store_true", help="faster, if the processor has it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="earlier weights to start from")
    parser.add_argument("--out", type=Path, default=WEIGHTS / "stance.safetensors")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    random.seed(options.seed)
    torch.sparse.check_sparse_tensor_invariants.disable()
    plain, oblique, kept_back = [], [], []
    for path in sorted(EXCHANGES.glob("*.txt")):
        for each in read(path):
            scene = each.exchange.player
            aside = scene and zlib.crc32(scene.encode()) % 20 == 0
            (oblique if "oblique" in path.stem else kept_back if aside else plain).append(each)
    kind = torch.bfloat16 if options.bf16 else torch.float32
    net = Branch(reader_weights(options.device, kind), options.shared, options.rank)
    if options.resume:
        net.restore(load_tensors(options.resume))
    texts = Texts(net.to(options.device), options.batch)
    texts.read(plain)
    dense = [each for each in net.parameters() if each is not net.grams.weight]
    optimisers = (
        torch.optim.AdamW(dense, weight_decay=0.05, fused=True),
        torch.optim.Adagrad(net.grams.parameters(), 0.5, initial_accumulator_value=1e-5),
    )
    print(f"{len(plain)} plain replies, {len(oblique)} oblique, {len(kept_back)} kept back")
    for epoch in range(options.epochs):
        steps = texts.batches(
            an_epoch(plain, oblique, list(from_lines(plain, random.getrandbits(32))))
        )
        for _ in range(FACT_ROUNDS):
            steps += on_facts(plain, options.batch)
        random.shuffle(steps)
        for step, examples in enumerate(steps):
            done = (epoch + step / len(steps)) / options.epochs
            optimisers[0].param_groups[0]["lr"] = options.rate * min(done / 0.05 + 0.02, 1 - done)
            net.zero_grad()
            learn(net, texts.batch(examples), examples)
            torch.nn.utils.clip_grad_norm_(dense, 1.0)
            for optimiser in optimisers:
                optimiser.step()
        kinds = ([each for each in kept_back if bool(each.fact) == told] for told in (False, True))
        found = ", ".join(examine(net, texts, each) for each in kinds)
        print(f"epoch {epoch + 1}: {found}, {time.process_time():.0f} s", flush=True)
        save_file(net.saved(), options.out)


if __name__ == "__main__":
    main()
