"""The errors lazzi raises on purpose. Each message names the cause and the fix."""


class LazziError(Exception):
    """Something the caller can put right. Interfaces print the message, not a traceback."""


class CommandError(LazziError):
    """A request that cannot be carried out. It changed nothing."""


class StoreError(LazziError):
    """The save could not be read or written."""


class ModelError(LazziError):
    """A model could not load or answer."""


class NotFoundError(CommandError):
    """There is no such save, turn or held line."""


class ConflictError(CommandError):
    """The name or id belongs to something else already."""


class SaveError(StoreError):
    """The database works, but this save is damaged, has moved on or no longer fits."""


def cause_of(error: Exception) -> str:
    """A library's error in one line, to quote in a message."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
