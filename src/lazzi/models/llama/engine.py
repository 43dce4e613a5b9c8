"""A loaded model and its key-value memory: the calls into llama.cpp."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cyllama.llama import llama_cpp as llama

from lazzi.errors import ModelError
from lazzi.models.llama.settings import Settings
from lazzi.models.llama.template import ChatTemplate
from lazzi.models.llama.vocabulary import Vocabulary

BATCH_TOKENS = 128
# Past this many cached tokens, skipping over other lanes' starts to slow every step.
MOST_CELLS = 8192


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
        self.sequences = 48 if self.rewinds else 8
        self.longest: int = min(settings.context, model.n_ctx_train)
        affordable = settings.memory_mb * 2**20 // _bytes_per_token(model)
        self.cells = max(self.longest, min(affordable, MOST_CELLS) // 256 * 256)

        params = llama.LlamaContextParams()
        params.n_ctx = self.cells
        params.n_seq_max = self.sequences
        # One pool for all lanes: a shared prefix is stored once, and copying it is free.
        params.kv_unified = True
        params.swa_full = True
        params.n_batch = params.n_ubatch = BATCH_TOKENS
        params.n_threads = params.n_threads_batch = settings.threads
        params.no_perf = True
        try:
            self.context = llama.LlamaContext(model, params, verbose=False)
        except (ValueError, RuntimeError) as error:
            raise ModelError(f"Could not set up {path}; memory may be short. {error}") from error
        self.context.install_cancel_callback()
        self._batch = llama.LlamaBatch(n_tokens=BATCH_TOKENS, embd=0, n_seq_max=1)
        file = path.stat()
        self.identity = f"{path} {file.st_size} {file.st_mtime_ns} {version('cyllama')}"

    def decode(self, rows: Iterable[tuple[int, int, int, bool]]) -> bool:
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


def _load(path: Path, settings: Settings) -> Any:
    complaints: list[str] = []

    def log(_level: int, text: str) -> None:
        if "error" in text or "failed" in text:
            complaints.append(text.strip())

    llama.set_log_callback(log)
    llama.ggml_backend_load_all()
    llama.llama_backend_init()
    params = llama.LlamaModelParams()
    params.n_gpu_layers = settings.gpu_layers if llama.llama_supports_gpu_offload() else 0
    # Weights are repacked for the CPU as they load, so a mapped file would be a second copy.
    params.use_mmap = False
    try:
        return llama.LlamaModel(str(path), params, verbose=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ModelError(
            f"Could not load the model file {path}: it is truncated, damaged or not a GGUF that "
            f"this llama.cpp can read. Delete it and get it again. ({[*complaints, error][0]})"
        ) from error
    finally:
        llama.disable_logging()


def _bytes_per_token(model: Any) -> int:
    """Keys and values, at two bytes a number, in every layer."""
    metadata = model.metadata()
    stated = metadata.get(f"{metadata['general.architecture']}.attention.key_length")
    head_size = int(stated or model.n_embd // max(model.n_head, 1))
    return int(4 * model.n_layer * max(model.n_head_kv, 1) * head_size)
