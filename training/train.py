"""Rebuild the validator's weights from lines/. README.md says how to run it."""

import argparse
import json
import random
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import torch
from corpus import Example, build
from network import Network, mean, pooled
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from lazzi.models.encoder import source_folder
from lazzi.validation.grams import BUCKETS, grams

WEIGHTS = Path(__file__).parent.parent / "src" / "lazzi" / "validation" / "weights"
FROZEN, RANK, BATCH = 3, 16, 32
# The share of the published model's sense of meaning that the loss holds on to.
KEEP_MEANING = 1.0


@dataclass
class Item:
    label: int
    state: Tensor  # After the frozen layers, so that they run once for all epochs.
    meaning: Tensor
    tags: Tensor


def encode(
    net: Network, tokenizer: Tokenizer, rows: list[Example], labels: list[str]
) -> list[Item]:
    pairs = sorted(((tokenizer.encode(row.text), row) for row in rows), key=lambda p: len(p[0].ids))
    items = []
    for at in range(0, len(pairs), 64):
        part = pairs[at : at + 64]
        ids = pad_sequence([torch.tensor(tokens.ids) for tokens, _ in part], True, -1)
        mask = ids >= 0
        with torch.no_grad():
            states = net.lower(ids.clamp(min=0), mask)
            meanings = mean(net.upper(states, mask, adapted=False), mask)
        for (tokens, row), state, meaning in zip(part, states, meanings, strict=True):
            tags = [
                [any(a < end and start < b for a, b in spans) for spans in (row.names, row.things)]
                for start, end in tokens.offsets
            ]
            kept = state[: len(tags)].half()
            items.append(Item(labels.index(row.label), kept, meaning, torch.tensor(tags).float()))
    return items


def act_loss(logits: Tensor, targets: Tensor, labels: list[str], weights: Tensor) -> Tensor:
    """A character's acts compete only with each other, and so do a player's."""
    players = torch.tensor([label.startswith("player") for label in labels])
    rivals = players[None, :] == players[targets][:, None]
    logs = logits.masked_fill(~rivals, -1e4).log_softmax(1)
    smooth = -(logs * rivals).sum(1) / rivals.sum(1)
    losses = 0.97 * functional.nll_loss(logs, targets, reduction="none") + 0.03 * smooth
    return (losses * weights[targets]).mean()


def balance(targets: list[int], count: int) -> Tensor:
    """Lifts rare acts part of the way, since most of what anyone says really is plain talk."""
    sizes = torch.bincount(torch.tensor(targets), minlength=count).float()
    weights = sizes.clamp(min=1) ** -0.25
    return weights / weights[targets].mean()


def train_encoder(net: Network, items: list[Item], labels: list[str], epochs: int) -> None:
    steps = epochs * -(-len(items) // BATCH)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, total_steps=steps, pct_start=0.08, anneal_strategy="linear"
    )
    weights = balance([item.label for item in items], len(labels))
    for epoch in range(epochs):
        # Batches of like length waste nothing on padding.
        order = sorted(items, key=lambda item: len(item.state) + 2 * random.random())
        batches = [order[at : at + BATCH] for at in range(0, len(order), BATCH)]
        random.shuffle(batches)
        total = 0.0
        for batch in batches:
            state = pad_sequence([item.state for item in batch], True).float()
            mask = torch.arange(state.shape[1]) < torch.tensor([[len(i.state)] for i in batch])
            state = net.upper(functional.dropout(state, 0.1), mask)
            logits = net.acts(functional.dropout(pooled(state, mask), 0.1))
            loss = act_loss(logits, torch.tensor([item.label for item in batch]), labels, weights)
            total += loss.item()
            tags = pad_sequence([item.tags for item in batch], True)
            loss += 4 * functional.binary_cross_entropy_with_logits(
                net.tags(state)[mask], tags[mask]
            )
            meanings = torch.stack([item.meaning for item in batch])
            kept = functional.cosine_similarity(net.meaning(mean(state, mask)), meanings)
            loss += KEEP_MEANING * (1 - kept.mean())
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0)
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1}: loss {total / len(batches):.3f}, {time.process_time():.0f} s")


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    torch.set_num_threads(options.threads)
    torch.manual_seed(0)
    random.seed(0)
    rows = build(seed=0, plain=5, mixed=0.75)
    labels = sorted({row.label for row in rows})
    print(len(rows), "examples", dict(Counter(row.language for row in rows)))

    source = source_folder()
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokenizer.no_padding()
    net = Network(load_file(source / "model.safetensors"), FROZEN, RANK, len(labels))
    train_encoder(net, encode(net, tokenizer, rows, labels), labels, options.epochs)
    table = train_grams(build(seed=1, plain=12, mixed=1.5), labels)

    heads = {
        f"{name}.{part}": getattr(getattr(net, name), part).detach().half()
        for name in ("acts", "tags", "meaning")
        for part in ("weight", "bias")
    }
    scale = table.abs().max() / 127
    heads |= {"grams.weight": (table / scale).round().to(torch.int8), "grams.scale": scale[None]}
    options.out.mkdir(exist_ok=True)
    save_file(net.adapter(), options.out / "adapter.safetensors")
    save_file(heads, options.out / "heads.safetensors", {"labels": json.dumps(labels)})
    print(f"done in {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
