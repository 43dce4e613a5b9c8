"""The small trained layers on top of the encoder."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from lazzi.errors import ModelError
from lazzi.validation.grams import grams

Vector = NDArray[np.float32]


class Heads:
    """A file of linear heads, and of a model over letter sequences."""

    def __init__(self, path: Path) -> None:
        try:
            with safe_open(path, "np") as file:
                self.about = file.metadata()
                names = (name for name in file.keys() if not name.startswith("encoder."))  # noqa: SIM118
                heads = {name: file.get_tensor(name) for name in names}
        except (OSError, SafetensorError) as error:
            raise ModelError(
                f"The validator's weights cannot be read: {error}. Install lazzi again."
            ) from error
        self._grams = heads.pop("grams.weight")
        self.arrays = {name: array.astype(np.float32) for name, array in heads.items()}

    def apply(self, name: str, vectors: Vector) -> Vector:
        # Not `@`: that wakes the BLAS threads, which then spin on the language model's cores.
        product = np.einsum("...i,oi->...o", vectors, self.arrays[f"{name}.weight"])
        return np.asarray(product + self.arrays[f"{name}.bias"], np.float32)

    def by_heart(self, text: str) -> Vector:
        found = grams(text)
        total = self._grams[found].sum(0) * self.arrays["grams.scale"] / len(found) ** 0.5
        return np.asarray(total, np.float32)

    def mixed(self, name: str, text: str, vector: Vector, gram_share: float) -> Vector:
        return (1 - gram_share) * self.apply(name, vector) + gram_share * self.by_heart(text)
