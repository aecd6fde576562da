"""Keyphrases of a document and themes of a collection."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistkey.errors import GistkeyError
from gistkey.records import Document, Keyphrase, Keyphrases

if TYPE_CHECKING:
    from gistkey.export import write
    from gistkey.readers import read

__version__ = "0.1.0"

# Imported on first use, so that `import gistkey` loads no Numba.
_HOMES: dict[str, str] = {
    "read": "readers",
    "write": "export",
}

__all__ = ["Document", "GistkeyError", "Keyphrase", "Keyphrases", "read", "write"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gistkey' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"gistkey.{_HOMES[name]}"), name)
    return value
