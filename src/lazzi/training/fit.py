"""LoRA on a chat model. Only this and `rounding` import torch."""

import math
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging

from lazzi.models import Message
from lazzi.models.llama.template import ChatTemplate, knowing
from lazzi.training.rounding import round_to_four_bits

RANK = 16
LEARNING_RATE = 6e-4
WARM_UP_STEPS = 5
SECONDS_BETWEEN_SAVES = 60
# Rounding to four bits is fitted to this many, which is about 10,000 tokens.
ROUNDING_TALKS = 24


@dataclass(frozen=True, slots=True)
class Fitted:
    device: str
    steps: int
    # The step that an interrupted run had reached.
    resumed_at: int
    losses: list[float]


def fit(
    base: Path,
    talks: Sequence[Sequence[Message]],
    by_heart: Sequence[str],
    checkpoint: Path,
    merged: Path,
    seed: int,
    threads: int | None,
    bits: int = 8,
) -> Fitted:
    """One step for each talk. The tuned model is left in `merged`, laid out as `base` is."""
    logging.disable_progress_bar()
    if threads:
        torch.set_num_threads(threads)
    torch.manual_seed(seed)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    tokenizer = AutoTokenizer.from_pretrained(base)
    lora = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
    model = get_peft_model(AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32), lora)
    model.to(device).train()
    tuned = [weights for weights in model.parameters() if weights.requires_grad]
    optimiser, losses = torch.optim.AdamW(tuned, weight_decay=0), list[float]()
    if checkpoint.exists():
        saved = torch.load(checkpoint, device, weights_only=True)
        set_peft_model_state_dict(model, saved["adapter"])
        optimiser.load_state_dict(saved["optimiser"])
        losses = saved["losses"]

    def save() -> None:
        adapter, partial = get_peft_model_state_dict(model), checkpoint.with_suffix(".partial")
        state = {"adapter": adapter, "optimiser": optimiser.state_dict(), "losses": losses}
        torch.save(state, partial)
        partial.replace(checkpoint)

    first, last, saved_at = len(losses), len(talks), time.monotonic()
    template = _template(tokenizer, by_heart)
    with tqdm(desc=f"Training on {device.type}", total=last, initial=first) as bar:
        for step in range(first, last):
            tokens, taught = (t.to(device) for t in _encode(tokenizer, template, talks[step]))
            # Scoring the whole vocabulary is costly, so it is done only where there is a loss.
            logits = model(tokens[None], logits_to_keep=taught - 1, use_cache=False).logits
            loss = torch.nn.functional.cross_entropy(logits[0], tokens[taught])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tuned, 1.0)
            optimiser.param_groups[0]["lr"] = _rate(step, last)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            bar.set_postfix(loss=f"{sum(losses[-10:]) / len(losses[-10:]):.2f}", refresh=False)
            bar.update()
            if step + 1 == last or time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                save()
                saved_at = time.monotonic()
    whole = model.merge_and_unload().eval()
    if bits == 4:
        sample = talks[:ROUNDING_TALKS]
        round_to_four_bits(whole, [_encode(tokenizer, template, talk)[0] for talk in sample])
    whole.save_pretrained(merged)
    for file in base.iterdir():
        if file.name.startswith(("tokenizer", "chat_template")):
            shutil.copyfile(file, merged / file.name)
    return Fitted(device.type, last, first, losses)


def _rate(step: int, steps: int) -> float:
    rising = min(1, (step + 1) / WARM_UP_STEPS)
    return LEARNING_RATE * rising * (1 + math.cos(math.pi * step / steps)) / 2


def _template(tokenizer: Any, by_heart: Sequence[str]) -> ChatTemplate:
    """The one that play uses, so that the model learns on the very text that it will be given."""

    def defuse(text: str) -> str:
        for marker in tokenizer.all_special_tokens:
            text = text.replace(marker, f"{marker[0]} {marker[1:]}")
        return text

    ends = tokenizer.bos_token or "", tokenizer.eos_token
    return ChatTemplate(knowing(tokenizer.chat_template, by_heart), *ends, defuse)


def _encode(tokenizer: Any, template: ChatTemplate, talk: Sequence[Message]) -> tuple[Any, Any]:
    """The talk's tokens, and the places of those in its replies, with each one's ending."""
    text = template.render(talk[:-1], talk[-1].content) + tokenizer.eos_token
    spans = []
    for index in range(2, len(talk), 2):
        start = len(commonprefix([template.render(talk[:index]), text]))  # noqa: RUF071
        spans.append((start, text.index(tokenizer.eos_token, start) + len(tokenizer.eos_token)))
    found = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
    taught = [
        place
        for place, (_, end) in enumerate(found["offset_mapping"])
        if any(first < end <= last for first, last in spans)
    ]
    return torch.tensor(found["input_ids"]), torch.tensor(taught)
