"""Any BERT or XLM-RoBERTa sentence encoder, by its hub id or folder."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lazzi.errors import ModelError, cause_of
from lazzi.models.encoder import Network, converted, write_network

FILES = ("config.json", "tokenizer.json", "model.safetensors")
OPTIONAL_FILES = ("1_Pooling/config.json", "config_sentence_transformers.json")
ARCHITECTURES = ("bert", "xlm-roberta", "roberta")
MOST_TOKENS = 256
# The E5 models were trained with these, and say so only in their model cards.
_E5, E5_PREFIXES = re.compile(r"(^|[/\\_-])e5-(small|base|large)", re.I), ("query: ", "passage: ")


class HubEncoder:
    def __init__(self, name: str) -> None:
        try:
            from tokenizers import Tokenizer
        except ImportError:
            raise ModelError(
                "Another embedding model needs the `embedders` extra, as in "
                "`uv sync --extra embedders`."
            ) from None
        try:
            local = Path(name).expanduser() / FILES[2]
            # A folder's weights may be replaced under the same name.
            self.version = str(local.stat().st_mtime_ns) if local.is_file() else ""
            key = hashlib.sha256(f"{name} {self.version}".encode()).hexdigest()[:16]
            folder = converted(key, lambda folder: _convert(name, folder))
            about = json.loads((folder / "about.json").read_text("utf-8"))
            self._network = Network(folder)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._tokenizer.no_padding()
            self._tokenizer.no_truncation()
            # So that "[SEP]" in a player's text stays text.
            self._tokenizer.encode_special_tokens = True
        except ModelError:
            raise
        except Exception as error:  # The hub client, onnxruntime and tokenizers share no base.
            cause = cause_of(error)
            raise ModelError(
                f"Could not load the embedding model {name[:200]}: {cause} Check the name, the "
                f"connection, and that it has {', '.join(FILES)}."
            ) from error
        self.prefixes: tuple[str, str] = tuple(about["prefixes"])
        self._first_token, self._most = about["first_token"], about["most"]

    def read(self, text: str) -> NDArray[np.float32]:
        start, *pieces, end = self._tokenizer.encode(text).ids
        parts = (pieces[at : at + self._most] for at in range(0, len(pieces) or 1, self._most))
        windows = [self._network.run([start, *part, end])[0] for part in parts]
        return np.concatenate([w[:1] if self._first_token else w for w in windows]).mean(0)  # type: ignore[no-any-return]


def _convert(name: str, folder: Path) -> None:
    from safetensors.numpy import load_file

    source = _source(name)

    def settings(file: str) -> Any:
        return json.loads((source / file).read_bytes()) if (source / file).is_file() else {}

    config = settings(FILES[0])
    pooling, prompts = settings(OPTIONAL_FILES[0]), settings(OPTIONAL_FILES[1]).get("prompts") or {}
    weights = {
        re.sub(r"^(bert|roberta)\.", "", key): value.astype(np.float32)
        for key, value in load_file(source / FILES[2]).items()
    }
    places = "embeddings.position_embeddings.weight"
    if config["model_type"] != "bert":
        # RoBERTa counts its positions on from the padding token's id.
        weights[places] = weights[places][config["pad_token_id"] + 1 :]
    named = (prompts.get("query", ""), prompts.get("passage") or prompts.get("document", ""))
    about = {
        "prefixes": E5_PREFIXES if _E5.search(name) and not any(named) else named,
        "first_token": bool(pooling.get("pooling_mode_cls_token")),
        "most": min(MOST_TOKENS, len(weights[places]) - 2),
    }
    (folder / "about.json").write_text(json.dumps(about), "utf-8")
    shutil.copyfile(source / FILES[1], folder / FILES[1])
    write_network(weights, config, folder)


def _source(name: str) -> Path:
    from huggingface_hub import hf_hub_download, list_repo_files

    local = Path(name).expanduser()
    source = local if local.is_dir() else Path(hf_hub_download(name, FILES[0])).parent
    config = json.loads((source / FILES[0]).read_bytes())
    usual = (config.get("hidden_act"), config.get("position_embedding_type", "absolute"))
    if config.get("model_type") not in ARCHITECTURES or usual != ("gelu", "absolute"):
        raise ModelError(
            f"{name} is not a plain BERT, RoBERTa or XLM-RoBERTa encoder. Choose one that is, "
            "such as intfloat/multilingual-e5-large."
        )
    if source is not local:
        for file in (*FILES, *set(OPTIONAL_FILES).intersection(list_repo_files(name))):
            hf_hub_download(name, file)
    return source
