"""Rebuild the adapter that matches spoken moves, from spoken/. README.md says how to run it."""

import argparse
import random
import time
from pathlib import Path

import torch
from network import Network, mean
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from lazzi.models.encoder import source_folder
from lazzi.narration.speech import speech_for
from lazzi.narration.utterance import ADAPTER, tidy

FROZEN, RANK, GROUPS = 4, 8, 6
SHARPNESS = 14
# The likeness that a paraphrase must beat, so that one threshold suits every move.
BAR = 0.62
# How firmly the loss holds on to the published model's sense of meaning.
KEEP_MEANING = 1.5
Group = tuple[list[str], list[str]]


def read_groups() -> list[Group]:
    groups = []
    for file in sorted((Path(__file__).parent / "spoken").glob("*.txt")):
        speech = speech_for(file.stem)
        for row in file.read_text("utf-8").splitlines():
            if not row.startswith("#"):
                sides = row.split(" !! ")
                same, other = ([tidy(text, speech) for text in s.split(" | ")] for s in sides)
                groups.append((same, other))
    return groups


@torch.no_grad()
def encode(net: Network, texts: list[str]) -> dict[str, tuple[Tensor, Tensor]]:
    """Each text after the frozen layers, and its meaning before any training."""
    tokenizer = Tokenizer.from_file(str(source_folder() / "tokenizer.json"))
    tokenizer.no_padding()
    tokens = {text: torch.tensor(tokenizer.encode(text).ids) for text in texts}
    ordered, found = sorted(tokens, key=lambda text: len(tokens[text])), {}
    for at in range(0, len(ordered), 64):
        batch = ordered[at : at + 64]
        ids = pad_sequence([tokens[text] for text in batch], True, -1)
        states = net.lower(ids.clamp(min=0), ids >= 0)
        meanings = mean(net.upper(states, ids >= 0), ids >= 0)
        for text, state, meaning in zip(batch, states, meanings, strict=True):
            found[text] = state[: len(tokens[text])], meaning
    return found


def loss_of(net: Network, groups: list[Group], known: dict[str, tuple[Tensor, Tensor]]) -> Tensor:
    """Draws each way of saying a thing to the middle of the others, and pushes look-alikes off."""
    rows = [(text, n, side) for n, g in enumerate(groups) for side in (0, 1) for text in g[side]]
    rows.sort(key=lambda row: len(known[row[0]][0]))
    parts = []
    # In runs of like length, which waste little on padding.
    for at in range(0, len(rows), 20):
        states = [known[text][0] for text, _, _ in rows[at : at + 20]]
        state = pad_sequence(states, True)
        mask = torch.arange(state.shape[1]) < torch.tensor([[len(each)] for each in states])
        parts.append(mean(net.upper(functional.dropout(state, 0.05), mask), mask))
    vectors = functional.normalize(torch.cat(parts))
    group, same = torch.tensor([r[1] for r in rows]), torch.tensor([r[2] == 0 for r in rows])
    member = (group[:, None] == torch.arange(len(groups))) & same[:, None]
    middles = (member.float().T @ vectors)[None] - member[..., None] * vectors[:, None]
    near = (functional.normalize(middles, dim=2) * vectors[:, None]).sum(2)
    logits = SHARPNESS * torch.cat([near, torch.full((len(rows), 1), BAR)], 1)
    loss = functional.cross_entropy(logits, torch.where(same, group, len(groups)))
    before = torch.stack([known[text][1] for text, _, _ in rows])
    return loss + KEEP_MEANING * (1 - functional.cosine_similarity(vectors, before).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--out", type=Path, default=ADAPTER)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.manual_seed(0)
    random.seed(0)
    groups = read_groups()
    net = Network(load_file(source_folder() / "model.safetensors"), FROZEN, RANK, 1)
    known = encode(net, [text for group in groups for side in group for text in side])
    optimiser = torch.optim.AdamW([*net.up, *net.down], weight_decay=0.02)
    for epoch in range(options.epochs):
        random.shuffle(groups)
        losses = []
        for at in range(0, len(groups), GROUPS):
            done = (epoch + at / len(groups)) / options.epochs
            optimiser.param_groups[0]["lr"] = options.rate * min(done / 0.05 + 0.02, 1 - done)
            loss = loss_of(net, groups[at : at + GROUPS], known)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0)
            optimiser.step()
            losses.append(loss.item())
        spent = time.process_time()
        print(f"epoch {epoch + 1}: loss {sum(losses) / len(losses):.3f}, {spent:.0f} s", flush=True)
    options.out.parent.mkdir(exist_ok=True)
    save_file(net.adapter(), options.out)


if __name__ == "__main__":
    main()
