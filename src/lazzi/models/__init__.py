"""Language models behind one small interface. Importing this loads no model library."""

import os

from lazzi.models.base import Message, Model, Priority, Reply, Request, Usage
from lazzi.models.llama.settings import Settings
from lazzi.models.spec import DEFAULT_MODEL, open_model

# The hub client reads this once, when it is first imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = [
    "DEFAULT_MODEL",
    "Message",
    "Model",
    "Priority",
    "Reply",
    "Request",
    "Settings",
    "Usage",
    "open_model",
]
