"""Checks each sentence before a player sees it. Importing this loads no model library."""

from lazzi.validation.scene import Reason, Scene
from lazzi.validation.secrets import Secrets
from lazzi.validation.validator import ContentHook, Validator

__all__ = ["ContentHook", "Reason", "Scene", "Secrets", "Validator"]
