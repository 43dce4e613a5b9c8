"""Rebuild the validator's weights from lines/. README.md says how to run it."""

import argparse
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from corpus import Example, build
from network import Network, mean, pooled
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from lazzi.models.encoder import Encoder, source_folder
from lazzi.validation.grams import BUCKETS, grams
from lazzi.validation.reader import voice

WEIGHTS = Path(__file__).parent.parent / "src" / "lazzi" / "validation" / "weights"
FROZEN, RANK, BATCH = 3, 16, 32
SHRINK, SMOOTHING = 0.4, 0.06
# The share of the published model's sense of meaning that the loss holds on to.
KEEP_MEANING = 1.0
# It is held on this share of the examples, since each needs a run of the published model.
ANCHORED = 0.3
# An example read rightly with this probability comes up in only this share of the epochs.
KNOWN, REVISED = 0.75, 0.3
# The weight of a marked name, and of a marked object. Many an object in the lines is not marked.
TAGGED = torch.tensor([1.5, 3.0])


@dataclass
class Item:
    label: int
    state: Tensor  # After the frozen layers, so that they run once for all epochs.
    meaning: Tensor | None
    tags: Tensor


class Lessons:
    """The examples, each encoded when first needed, and how well each is known."""

    def __init__(self, net: Network, rows: list[Example], labels: list[str]) -> None:
        self.net, self.labels = net, labels
        self.known = dict.fromkeys(rows, 0.0)
        tokenizer = Tokenizer.from_file(str(source_folder() / "tokenizer.json"))
        tokenizer.no_padding()
        self._tokens = {row: tokenizer.encode(row.text) for row in rows}
        self._published = Encoder()
        self._items: dict[Example, Item] = {}

    def batches(self) -> list[list[Example]]:
        """One epoch: whatever is not yet known, and a sample of the rest."""
        due = [row for row, p in self.known.items() if p < KNOWN or random.random() < REVISED]
        # Batches of like length waste nothing on padding.
        due.sort(key=lambda row: len(self._tokens[row].ids) + 2 * random.random())
        batches = [due[at : at + BATCH] for at in range(0, len(due), BATCH)]
        random.shuffle(batches)
        return batches

    @torch.no_grad()
    def items(self, rows: list[Example]) -> list[Item]:
        if new := [row for row in rows if row not in self._items]:
            ids = pad_sequence([torch.tensor(self._tokens[row].ids) for row in new], True, -1)
            for row, state in zip(new, self.net.lower(ids.clamp(min=0), ids >= 0), strict=True):
                self._items[row] = self._item(row, state)
        return [self._items[row] for row in rows]

    def _item(self, row: Example, state: Tensor) -> Item:
        tags = [
            [any(a < end and start < b for a, b in spans) for spans in (row.names, row.things)]
            for start, end in self._tokens[row].offsets
        ]
        meaning = None
        if random.random() < ANCHORED:
            meaning = torch.tensor(self._published.read(row.text)[0].vectors.mean(0))
        label = self.labels.index(row.label)
        return Item(label, state[: len(tags)].half(), meaning, torch.tensor(tags).float())


def resume(net: Network, labels: list[str], folder: Path) -> None:
    """Start from the weights in `folder`, shrunk: at full size they learn new lines by rote."""
    with safe_open(folder / "heads.safetensors", "pt") as file:
        before = json.loads(file.metadata()["labels"])
    rows = {at: before.index(label) for at, label in enumerate(labels) if label in before}
    saved = load_file(folder / "adapter.safetensors") | load_file(folder / "heads.safetensors")
    shrunk = {name: each * SHRINK for name, each in saved.items() if name.endswith(".up")}
    net.restore(saved | shrunk, rows)


def chances(logits: Tensor, targets: Tensor, labels: list[str]) -> tuple[Tensor, Tensor]:
    """Log probabilities, and which of them belong to the target's voice."""
    names = sorted(set(map(voice, labels)))
    voices = torch.tensor([names.index(voice(label)) for label in labels])
    rivals = voices[None, :] == voices[targets][:, None]
    return logits.masked_fill(~rivals, -1e4).log_softmax(1), rivals


def act_loss(logits: Tensor, targets: Tensor, labels: list[str], weights: Tensor) -> Tensor:
    logs, rivals = chances(logits, targets, labels)
    smooth = -(logs * rivals).sum(1) / rivals.sum(1)
    losses = torch.lerp(functional.nll_loss(logs, targets, reduction="none"), smooth, SMOOTHING)
    return (losses * weights[targets]).mean()


def balance(targets: list[int], count: int) -> Tensor:
    """Lifts rare acts part of the way, since most of what anyone says really is plain talk."""
    sizes = torch.bincount(torch.tensor(targets), minlength=count).float()
    weights = sizes.clamp(min=1) ** -0.25
    return weights / weights[targets].mean()


def train_encoder(lessons: Lessons, epochs: int, rate: float) -> Iterator[None]:
    """Yields after each epoch."""
    net, labels = lessons.net, lessons.labels
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.1, fused=True)
    weights = balance([labels.index(row.label) for row in lessons.known], len(labels))
    for epoch in range(epochs):
        batches, total = lessons.batches(), 0.0
        for step, rows in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(done / 0.05 + 0.02, 1 - done)
            batch = lessons.items(rows)
            state = pad_sequence([item.state for item in batch], True).float()
            mask = torch.arange(state.shape[1]) < torch.tensor([[len(i.state)] for i in batch])
            state = net.upper(functional.dropout(state, 0.1), mask)
            logits = net.acts(functional.dropout(pooled(state, mask), 0.1))
            targets = torch.tensor([item.label for item in batch])
            loss = act_loss(logits, targets, labels, weights)
            total += loss.item()
            right = chances(logits, targets, labels)[0].gather(1, targets[:, None]).exp()
            lessons.known.update(zip(rows, right.flatten().tolist(), strict=True))
            tags = pad_sequence([item.tags for item in batch], True)
            loss += 4 * functional.binary_cross_entropy_with_logits(
                net.tags(state)[mask], tags[mask], pos_weight=TAGGED
            )
            if anchored := [at for at, item in enumerate(batch) if item.meaning is not None]:
                meanings = torch.stack([batch[at].meaning for at in anchored])
                ours = net.meaning(mean(state, mask)[anchored])
                loss += KEEP_MEANING * (1 - functional.cosine_similarity(ours, meanings).mean())
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0)
            optimiser.step()
        loss, spent = total / len(batches), time.process_time()
        print(f"epoch {epoch + 1}: {len(batches)} batches, loss {loss:.3f}, {spent:.0f} s")
        yield


def train_grams(rows: list[Example], labels: list[str]) -> Tensor:
    """A linear model, trained apart so that its mistakes differ from the encoder's."""
    table = torch.nn.EmbeddingBag(BUCKETS, len(labels), mode="sum", sparse=True)
    torch.nn.init.zeros_(table.weight)
    optimiser = torch.optim.Adagrad(table.parameters(), 0.5, initial_accumulator_value=1e-5)
    data = [(torch.tensor(grams(row.text)), labels.index(row.label)) for row in rows]
    weights = balance([label for _, label in data], len(labels))
    for _ in range(5):
        random.shuffle(data)
        for at in range(0, len(data), 128):
            bags, targets = zip(*data[at : at + 128], strict=True)
            sizes = torch.tensor([len(bag) for bag in bags])
            shares = functional.dropout((sizes**-0.5).repeat_interleave(sizes), 0.3)
            logits = table(torch.cat(bags), sizes.cumsum(0) - sizes, shares)
            optimiser.zero_grad()
            act_loss(logits, torch.tensor(targets), labels, weights).backward()
            optimiser.step()
    return table.weight.detach()


def save(net: Network, table: Tensor, labels: list[str], folder: Path) -> None:
    heads = {
        f"{name}.{part}": getattr(getattr(net, name), part).detach().half()
        for name in ("acts", "tags", "meaning")
        for part in ("weight", "bias")
    }
    scale = table.abs().max() / 127
    heads |= {"grams.weight": (table / scale).round().to(torch.int8), "grams.scale": scale[None]}
    folder.mkdir(exist_ok=True)
    save_file(net.adapter(), folder / "adapter.safetensors")
    save_file(heads, folder / "heads.safetensors", {"labels": json.dumps(labels)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rate", type=float, default=7e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="a folder of weights to start from")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    random.seed(options.seed)
    rows = build(options.seed, plain=2, mixed=0.3)
    labels = sorted({row.label for row in rows})
    print(len(rows), "examples", dict(Counter(row.language for row in rows)))

    table = train_grams(build(seed=1, plain=12, mixed=1.5), labels)
    net = Network(load_file(source_folder() / "model.safetensors"), FROZEN, RANK, len(labels))
    lessons = Lessons(net, rows, labels)
    if options.resume:
        resume(net, labels, options.resume)
    for _ in train_encoder(lessons, options.epochs, options.rate):
        save(net, table, labels, options.out)
    print(f"done in {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
