"""Language models behind one small interface. Importing this loads no model library."""

from lazzi.models.base import Message, Model, Priority, Reply, Request, Usage
from lazzi.models.llama.settings import Settings
from lazzi.models.spec import DEFAULT_MODEL, open_model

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
