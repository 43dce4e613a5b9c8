"""Rebuild stance.safetensors from exchanges/. README.md says how to run it."""

import argparse
import random
import time
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import torch
from exchanges import EXCHANGES, Exchange, from_lines, read, with_chatter
from network import ADAPTED, LAYERS, WIDTH, Adapted, attend, pooled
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
from lazzi.validation.stance import MARKS, SENTENCE, context_of

BATCH = 48
# How often the move's label is left out, as it is where a game decides the verdict itself.
UNLABELLED = 0.2
# The share of lines/ that comes up in an epoch.
FROM_LINES = 0.4


@dataclass
class Batch:
    """Every sentence of some replies, with the tokens laid end to end to save on padding."""

    own: Tensor
    context: Tensor
    roles: Tensor
    # For each sentence: its rows of `own`, and the rows of `own` and `context` that it may see.
    mine: Tensor
    seen: Tensor
    moved: Tensor
    grams: list[Tensor]
    lengths: list[int]


class Branch(Adapted):
    """A second copy of the upper layers, in which a sentence also attends to its context."""

    def __init__(self, weights: Mapping[str, Tensor], frozen: int, rank: int) -> None:
        super().__init__(weights, frozen, rank)
        self.roles = nn.Parameter(torch.zeros(SENTENCE, WIDTH))
        # One set of marks for an answer to a move, and one for talk.
        self.marks = nn.Linear(2 * WIDTH, 2 * len(MARKS))
        self.grams = nn.EmbeddingBag(BUCKETS, 2 * len(MARKS), mode="sum", sparse=True)
        nn.init.zeros_(self.grams.weight)
        nn.init.constant_(self.marks.bias, -2)

    def forward(self, batch: Batch) -> Tensor:
        """By reply, sentence, opinion (the encoder's, the letter sequences') and mark."""

        def thinned(x: Tensor, share: float = 0.1) -> Tensor:
            return functional.dropout(x, share, self.training)

        state, real = thinned(batch.own), batch.mine >= 0
        context = thinned(batch.context) + 3 * self.roles[batch.roles]
        for index in range(self.frozen, LAYERS):
            name, both = f"encoder.layer.{index}", torch.cat([state, context])
            query = _rows(self._linear(state, name, ADAPTED[0]), batch.mine)
            key, value = (_rows(self._linear(both, name, p), batch.seen) for p in ADAPTED[1:3])
            state = self._absorb(state, attend(query, key, value, batch.seen >= 0)[real], name)
        by_sense = self.marks(thinned(pooled(_rows(state, batch.mine), real)))
        sizes = torch.tensor([len(bag) for bag in batch.grams])
        shares = thinned((sizes**-0.5).repeat_interleave(sizes), 0.3)
        by_heart = self.grams(torch.cat(batch.grams), sizes.cumsum(0) - sizes, shares)
        talk, move = torch.stack([by_sense, by_heart], 1).chunk(2, 2)
        logits = torch.where(batch.moved[:, None, None], move, talk)
        return pad_sequence(logits.split(batch.lengths), True, -30)

    def saved(self) -> dict[str, Tensor]:
        scale = self.grams.weight.abs().max() / 127
        heads = {"marks.weight": self.marks.weight, "marks.bias": self.marks.bias}
        heads |= {"roles": 3 * self.roles, "grams.scale": scale[None]}
        saved = {name: each.detach().half() for name, each in heads.items()}
        table = (self.grams.weight.detach() / scale).round().to(torch.int8)
        return saved | self.adapter() | {"grams.weight": table}


def _rows(table: Tensor, places: Tensor) -> Tensor:
    return functional.embedding(places.clamp(min=0), table)


class Texts:
    """Each text after the layers that the branch shares with the reader, which run only once."""

    def __init__(self, net: Branch) -> None:
        self._net, self.states = net, dict[str, Tensor]()
        self._tokenizer = Tokenizer.from_file(str(source_folder() / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(WINDOW_TOKENS + 2)

    @torch.no_grad()
    def read(self, exchanges: Iterable[Exchange]) -> None:
        texts = {t for e in exchanges for _, t in context_of(e.move or "", e.player, ())}
        texts |= {sentence for each in exchanges for sentence in each.reply}
        new = {text: self._tokenizer.encode(text).ids for text in texts - self.states.keys()}
        for _, alike in groupby(sorted(new, key=lambda t: len(new[t])), lambda t: len(new[t])):
            rows = list(alike)
            for some in (rows[at : at + 128] for at in range(0, len(rows), 128)):
                ids = torch.tensor([new[text] for text in some])
                self.states.update(zip(some, self._net.lower(ids, ids >= 0).half(), strict=True))

    def batch(self, exchanges: list[Exchange], unlabelled: float = 0) -> Batch:
        own, contexts = [], []
        for each in exchanges:
            move = each.move if each.move and random.random() >= unlabelled else ""
            own += each.reply
            contexts += (
                context_of(move, each.player, each.reply[:n]) for n in range(len(each.reply))
            )
        shared = list(dict.fromkeys(part for context in contexts for part in context)) or [
            (0, own[0])
        ]
        states = [self.states[text] for text in (*own, *(text for _, text in shared))]
        sizes = [len(state) for state in states]
        places = torch.arange(sum(sizes)).split(sizes)
        mine, where = places[: len(own)], dict(zip(shared, places[len(own) :], strict=True))
        seen = [torch.cat([m, *map(where.get, c)]) for m, c in zip(mine, contexts, strict=True)]
        return Batch(
            torch.cat(states[: len(own)]).float(),
            torch.cat(states[len(own) :]).float(),
            torch.tensor([role for role, text in shared for _ in self.states[text]]),
            pad_sequence(mine, True, -1),
            pad_sequence(seen, True, -1),
            torch.tensor([each.move is not None for each in exchanges for _ in each.reply]),
            [torch.tensor(grams(text)) for text in own],
            [len(each.reply) for each in exchanges],
        )


def targets(exchanges: list[Exchange]) -> tuple[Tensor, Tensor]:
    marks = [[mark in each.marks for mark in MARKS] for each in exchanges]
    known = [[mark in each.known for mark in MARKS] for each in exchanges]
    return torch.tensor(marks).float(), torch.tensor(known)


def loss_of(logits: Tensor, exchanges: list[Exchange]) -> Tensor:
    """A reply has a mark if any of its sentences has, as it is held if any of them is."""
    marks, known = targets(exchanges)
    replies = logits.logsumexp(1)
    soft = (0.002 + 0.98 * marks)[:, None].expand_as(replies)
    losses = functional.binary_cross_entropy_with_logits(replies, soft, reduction="none")
    return (losses * known[:, None]).sum() / len(exchanges)


def batches(exchanges: list[Exchange]) -> list[list[Exchange]]:
    """Replies to one line stay together, and share the reading of it."""
    groups = [list(same) for _, same in groupby(exchanges, lambda each: each.player)]
    random.shuffle(groups)
    rows = [each for group in groups for each in group]
    return [rows[at : at + BATCH] for at in range(0, len(rows), BATCH)]


@torch.no_grad()
def examine(net: Branch, texts: Texts, exchanges: list[Exchange]) -> str:
    """The share of each mark that is found, where 2% of the replies without it are marked."""
    net.eval()
    parts = (exchanges[at : at + BATCH] for at in range(0, len(exchanges), BATCH))
    logits = torch.cat([net(texts.batch(part))[:, :, 0].amax(1) for part in parts])
    net.train()
    moved, found = torch.tensor([each.move is not None for each in exchanges]), []
    for mark, scores, has in zip(MARKS, logits.T, targets(exchanges)[0].bool().T, strict=True):
        others = scores[~has & (moved | (mark not in ("yes", "no")))]
        found.append(f"{mark} {(scores[has] > others.quantile(0.98)).float().mean():.1%}")
    return ", ".join(found)


def reader_weights() -> dict[str, Tensor]:
    files = (source_folder() / "model.safetensors", WEIGHTS / "adapter.safetensors")
    return {name: torch.from_numpy(x) for name, x in adapted(*map(load_file, files)).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--shared", type=int, default=8, help="layers shared with the reader")
    parser.add_argument("--rank", type=int, default=32)
    parser.add_argument("--out", type=Path, default=WEIGHTS / "stance.safetensors")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.manual_seed(0)
    random.seed(0)
    torch.sparse.check_sparse_tensor_invariants.disable()
    rows = [each for path in sorted(EXCHANGES.glob("*.txt")) for each in read(path)]
    kept_back = [
        each for each in rows if each.player and zlib.crc32(each.player.encode()) % 16 == 0
    ]
    aside = set(kept_back)
    rows = [each for each in rows if each not in aside]
    lines = list(from_lines(rows, 0))
    net = Branch(reader_weights(), options.shared, options.rank)
    texts = Texts(net)
    texts.read(kept_back)
    dense = [each for each in net.parameters() if each is not net.grams.weight]
    optimisers = (
        torch.optim.AdamW(dense, weight_decay=0.05, fused=True),
        torch.optim.Adagrad(net.grams.parameters(), 0.5, initial_accumulator_value=1e-5),
    )
    print(
        f"{len(rows)} replies, {len(kept_back)} kept back, {time.process_time():.0f} s", flush=True
    )
    for epoch in range(options.epochs):
        due = [*with_chatter(rows, lines), *random.sample(lines, int(FROM_LINES * len(lines)))]
        texts.read(due)
        steps = batches(due)
        for step, exchanges in enumerate(steps):
            done = (epoch + step / len(steps)) / options.epochs
            optimisers[0].param_groups[0]["lr"] = options.rate * min(done / 0.05 + 0.02, 1 - done)
            net.zero_grad()
            loss_of(net(texts.batch(exchanges, UNLABELLED)), exchanges).backward()
            torch.nn.utils.clip_grad_norm_(dense, 1.0)
            for optimiser in optimisers:
                optimiser.step()
        found, spent = examine(net, texts, kept_back), time.process_time()
        print(f"epoch {epoch + 1}: {found}, {spent:.0f} s", flush=True)
        save_file(net.saved(), options.out)


if __name__ == "__main__":
    main()
