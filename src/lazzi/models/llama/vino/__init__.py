"""Run a GGUF file's own weights on OpenVINO, which reads prompts far faster where it has VNNI."""

import sys
from importlib.util import find_spec
from pathlib import Path

from lazzi.models.llama.context import Context


def has_vnni() -> bool:
    import numpy as np

    # NumPy's name for the AVX-512 of Ice Lake and Zen 4 onwards.
    return "AVX512_ICL" in np.show_config("dicts")["SIMD Extensions"].get("found", ())


def suits() -> bool:
    return find_spec("openvino") is not None and has_vnni()


def open_context(path: Path, threads: int, only_four_bits: bool) -> Context:
    """Raises ModelError for a model that it does not know."""
    from lazzi.models.llama.vino.weights import weights_of

    weights = weights_of(path, only_four_bits)
    # `import openvino` would load its model converter, which reports usage over the network.
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
    from lazzi.models.llama.vino.runner import VinoContext

    return VinoContext(weights, threads)
