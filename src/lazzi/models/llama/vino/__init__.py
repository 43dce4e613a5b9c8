"""Run a GGUF file's own weights on OpenVINO, which reads prompts far faster where it has VNNI."""

import sys
from importlib.util import find_spec
from pathlib import Path

from lazzi.errors import ModelError
from lazzi.models.llama.context import Context


def has_vnni() -> bool:
    """Only on Linux, since OpenVINO has been measured nowhere else."""
    import numpy as np

    # NumPy's name for the AVX-512 of Ice Lake and Zen 4 onwards.
    found = np.show_config("dicts")["SIMD Extensions"].get("found", ())
    return sys.platform == "linux" and "AVX512_ICL" in found


def suits() -> bool:
    return find_spec("openvino") is not None and has_vnni()


def open_context(path: Path, threads: int, only_four_bits: bool) -> Context:
    """Raises ModelError for a model that it does not know."""
    from lazzi.models.llama.vino.source import Source
    from lazzi.models.llama.vino.weights import weights_of

    source = Source(path)
    if only_four_bits and not source.four_bits:
        raise ModelError("It has been measured only on Q4_0.")
    if not find_spec("openvino"):
        raise ModelError("It comes with lazzi's `fast` extra, which is not installed.")
    # `import openvino` would load its model converter, which reports usage over the network.
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
    from lazzi.models.llama.vino.runner import VinoContext

    return VinoContext(weights_of(source), threads)
