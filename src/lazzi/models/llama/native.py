"""The calls into llama.cpp."""

import heapq
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import cyllama
from cyllama.llama import llama_cpp as llama

from lazzi.errors import ModelError
from lazzi.models.llama.context import MIN_P, SEQUENCES, TOP_K, Chooser, Row
from lazzi.models.llama.settings import Settings

# From llama.h and ggml.h.
NO_FLASH_ATTENTION = 0
Q8_0, Q8_0_BLOCK = 8, 32


class _Model(llama.LlamaModel):  # type: ignore[misc]
    @property
    def n_vocab(self) -> int:
        """cyllama reads this to give a row of logits, and does not define it."""
        return int(self.get_vocab().n_vocab)


class NativeContext:
    # On a CPU, checking a guess costs most of what writing the token does.
    guesses = 0
    batch = 128

    def __init__(self, model: Any, settings: Settings) -> None:
        self._model = model
        self._params = params = llama.LlamaContextParams()
        params.n_seq_max = SEQUENCES
        # Sequences share one memory, so copying a prefix is free.
        params.kv_unified = True
        params.swa_full = True
        params.n_batch = params.n_ubatch = self.batch
        params.n_threads = params.n_threads_batch = settings.threads
        params.no_perf = True
        if not gpu_layers(settings):
            # On a CPU, flash attention is no faster, and for some models a fifth slower.
            # Without it, only keys can be stored in eight bits.
            params.flash_attn_type = NO_FLASH_ATTENTION
            if _head_size(model) % Q8_0_BLOCK == 0:
                params.type_k = Q8_0
        self._context: Any = None
        self._batch = llama.LlamaBatch(n_tokens=self.batch, embd=0, n_seq_max=1)
        # Not the distribution's version: its GPU builds go by other names.
        self.layout = str((params.flash_attn_type, params.type_k, cyllama.__version__))

    def resize(self, cells: int) -> None:
        if self._context:
            self._context.close()
        self._params.n_ctx = cells
        try:
            self._context = llama.LlamaContext(self._model, self._params, verbose=False)
        except (ValueError, RuntimeError) as error:
            raise ModelError(f"Could not set up the model; memory may be short. {error}") from error
        self._context.install_cancel_callback()

    def decode(self, rows: Iterable[Row]) -> bool:
        self._batch.clear()
        for token, position, sequence, wants_logits in rows:
            self._batch.add(token, position, [sequence], wants_logits)
        try:
            self._context.decode(self._batch)
        except InterruptedError:
            return False
        return True

    def interrupt(self, wanted: bool) -> None:
        self._context.cancel = wanted

    def likeliest(self, row: int, count: int) -> dict[int, float]:
        logits = self._context.get_logits_ith(row)
        best = heapq.nlargest(count, range(len(logits)), logits.__getitem__)
        return {token: logits[token] for token in best}

    def chooser(
        self, biases: Mapping[int, float], top_p: float, temperature: float, seed: int
    ) -> Chooser:
        chain = llama.LlamaSampler(llama.LlamaSamplerChainParams())
        chain.add_logit_bias(self._model.n_vocab, list(biases.items()))
        chain.add_top_k(TOP_K)
        chain.add_top_p(top_p, 1)
        chain.add_min_p(MIN_P, 1)
        chain.add_temp(temperature)
        chain.add_dist(seed)
        return lambda row: int(chain.sample(self._context, row))

    def copy(self, source: int, target: int, length: int) -> None:
        self._context.memory_seq_cp(source, target, 0, length)

    def cut(self, sequence: int, length: int) -> None:
        self._context.memory_seq_rm(sequence, length, -1)

    def state(self, sequence: int) -> bytes:
        return bytes(self._context.get_state_seq_data(sequence))

    def restore(self, sequence: int, state: bytes) -> int:
        with suppress(ValueError):
            self._context.set_state_seq_data(state, sequence)
        return int(self._context.memory_seq_pos_max(sequence)) + 1


def gpu_layers(settings: Settings) -> int:
    return settings.gpu_layers if llama.llama_supports_gpu_offload() else 0


def start() -> None:
    llama.disable_logging()
    llama.ggml_backend_load_all()
    llama.llama_backend_init()


def load(path: Path, settings: Settings, weights: bool = True) -> Any:
    complaints: list[str] = []

    def log(_level: int, text: str) -> None:
        if "error" in text or "failed" in text:
            complaints.append(text.strip())

    llama.set_log_callback(log)
    params = llama.LlamaModelParams()
    params.n_gpu_layers = gpu_layers(settings)
    # Weights are repacked for the CPU as they load, so a mapped file would be a second copy.
    params.use_mmap = False
    # Not `vocab_only`, on which cyllama aborts.
    params.no_alloc = not weights
    try:
        return _Model(str(path), params, verbose=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ModelError(
            f"Could not load the model file {path}: it is truncated, damaged or not a GGUF that "
            f"this llama.cpp can read. Delete it and get it again. ({[*complaints, error][0]})"
        ) from error
    finally:
        llama.disable_logging()


def _head_size(model: Any) -> int:
    metadata = model.metadata()
    stated = metadata.get(f"{metadata['general.architecture']}.attention.key_length")
    return int(stated or model.n_embd // max(model.n_head, 1))
