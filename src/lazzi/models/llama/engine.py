"""A loaded model and its key-value memory: the calls into llama.cpp."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cyllama
from cyllama.llama import llama_cpp as llama

from lazzi.errors import ModelError
from lazzi.models.llama.settings import Settings
from lazzi.models.llama.template import ChatTemplate
from lazzi.models.llama.vocabulary import Vocabulary

BATCH_TOKENS = 128
# Working memory starts with room for one usual prompt, and grows by steps when it must.
FIRST_CELLS = 1024
CELL_STEP = 512
# From llama.h and ggml.h.
NO_FLASH_ATTENTION = 0
Q8_0, Q8_0_BLOCK = 8, 32


class _Model(llama.LlamaModel):  # type: ignore[misc]
    @property
    def n_vocab(self) -> int:
        """cyllama reads this to give a row of logits, and does not define it."""
        return int(self.get_vocab().n_vocab)


class Engine:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._model = model = _load(path, settings)
        self.vocabulary = words = Vocabulary(model.get_vocab())
        source = model.get_default_chat_template()
        if not source:
            raise ModelError(f"{path} has no chat template. Use an instruct or chat model.")
        self.template = ChatTemplate(source, words.bos, words.eos, words.defuse)
        # A recurrent model holds one running state, which cannot be cut back to a prefix.
        self.rewinds = not (model.is_recurrent() or model.is_hybrid())
        self.sequences = 8
        self.longest: int = min(settings.context, model.n_ctx_train)

        self._params = params = llama.LlamaContextParams()
        params.n_seq_max = self.sequences
        # Sequences share one memory, so copying a prefix is free.
        params.kv_unified = True
        params.swa_full = True
        params.n_batch = params.n_ubatch = BATCH_TOKENS
        params.n_threads = params.n_threads_batch = settings.threads
        params.no_perf = True
        if not _gpu_layers(settings):
            # On a CPU, flash attention is no faster, and for some models a fifth slower.
            # Without it, only keys can be stored in eight bits.
            params.flash_attn_type = NO_FLASH_ATTENTION
            if _head_size(model) % Q8_0_BLOCK == 0:
                params.type_k = Q8_0
        self.cells = FIRST_CELLS
        self.context = self._new_context()
        self._batch = llama.LlamaBatch(n_tokens=BATCH_TOKENS, embd=0, n_seq_max=1)
        file = path.stat()
        # Not the distribution's version: its GPU builds go by other names.
        layout = params.flash_attn_type, params.type_k, cyllama.__version__
        # Saved memory is of use only to an engine with the same identity.
        self.identity = f"{path} {file.st_size} {file.st_mtime_ns} {layout}"

    def grow(self, cells: int) -> None:
        """Have at least this many cells. Whatever the working memory holds may be lost."""
        if cells > self.cells:
            self.cells = -(-cells // CELL_STEP) * CELL_STEP
            self.context.close()
            self.context = self._new_context()

    def decode(self, rows: Iterable[tuple[int, int, int | None, bool]]) -> bool:
        """Read rows of (token, position, sequence, wants logits). False if interrupted."""
        self._batch.clear()
        for token, position, sequence, wants_logits in rows:
            self._batch.add(token, position, [sequence], wants_logits)
        try:
            self.context.decode(self._batch)
        except InterruptedError:
            return False
        return True

    def interrupt(self, wanted: bool = True) -> None:
        """Abandon the running `decode`, from another thread."""
        self.context.cancel = wanted and self.rewinds

    def _new_context(self) -> Any:
        self._params.n_ctx = self.cells
        try:
            context = llama.LlamaContext(self._model, self._params, verbose=False)
        except (ValueError, RuntimeError) as error:
            raise ModelError(f"Could not set up the model; memory may be short. {error}") from error
        context.install_cancel_callback()
        return context


def _gpu_layers(settings: Settings) -> int:
    return settings.gpu_layers if llama.llama_supports_gpu_offload() else 0


def _load(path: Path, settings: Settings) -> Any:
    complaints: list[str] = []

    def log(_level: int, text: str) -> None:
        if "error" in text or "failed" in text:
            complaints.append(text.strip())

    llama.set_log_callback(log)
    llama.ggml_backend_load_all()
    llama.llama_backend_init()
    params = llama.LlamaModelParams()
    params.n_gpu_layers = _gpu_layers(settings)
    # Weights are repacked for the CPU as they load, so a mapped file would be a second copy.
    params.use_mmap = False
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
