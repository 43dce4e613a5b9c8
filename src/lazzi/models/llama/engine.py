"""A loaded model: its vocabulary, its template, and the context that runs it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lazzi.errors import ModelError, cause_of
from lazzi.models.llama import native, vino
from lazzi.models.llama.context import Context, Row
from lazzi.models.llama.settings import Settings
from lazzi.models.llama.template import ChatTemplate
from lazzi.models.llama.vocabulary import Vocabulary

# Working memory starts with room for one usual prompt, and grows by steps when it must.
FIRST_CELLS = 1024
CELL_STEP = 512


class Engine:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._model, self.context = _open(path, settings)
        model = self._model
        self.vocabulary = words = Vocabulary(model.get_vocab())
        source = model.get_default_chat_template()
        if not source:
            raise ModelError(f"{path} has no chat template. Use an instruct or chat model.")
        self.template = ChatTemplate(source, words.bos, words.eos, words.defuse)
        # A recurrent model holds one running state, which cannot be cut back to a prefix.
        self.rewinds = not (model.is_recurrent() or model.is_hybrid())
        self.longest: int = min(settings.context, model.n_ctx_train)
        self.cells = FIRST_CELLS
        self.context.resize(self.cells)
        file = path.stat()
        # Saved memory is of use only to an engine with the same identity.
        self.identity = f"{path} {file.st_size} {file.st_mtime_ns} {self.context.layout}"

    def grow(self, cells: int) -> None:
        """Have at least this many cells. Whatever the working memory holds may be lost."""
        if cells > self.cells:
            self.cells = -(-cells // CELL_STEP) * CELL_STEP
            self.context.resize(self.cells)

    def decode(self, rows: Iterable[Row]) -> bool:
        return self.context.decode(rows)

    def interrupt(self, wanted: bool = True) -> None:
        """Abandon the running `decode`, from another thread."""
        self.context.interrupt(wanted and self.rewinds)


def _open(path: Path, settings: Settings) -> tuple[Any, Context]:
    native.start()
    unasked = settings.engine == "auto" and not native.gpu_layers(settings) and vino.suits()
    if unasked or settings.engine == "openvino":
        # llama.cpp goes first, to find a damaged file. Its tokenizer serves both.
        model = native.load(path, settings, weights=False)
        try:
            return model, vino.open_context(path, settings.threads, only_four_bits=unasked)
        except Exception as error:  # Whatever stops it, llama.cpp can still run the file.
            if not unasked:
                raise ModelError(
                    f'OpenVINO cannot run {path}: {cause_of(error)} Leave the engine at "auto".'
                ) from error
    model = native.load(path, settings)
    return model, native.NativeContext(model, settings)
