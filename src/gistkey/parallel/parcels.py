"""What all tasks share, packed once and kept by each worker under the hash of its content."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import cloudpickle

from gistkey import __version__
from gistkey.errors import GistkeyError

_MOST_KEPT = 4
_kept: dict[str, Callable[[Any], Any]] = {}
_lock = threading.Lock()


class NotDeliveredError(Exception):
    """The worker has not been sent this parcel."""


class Parcel(NamedTuple):
    digest: str
    content: bytes
    version: str


def pack(function: Callable, shared: object) -> Parcel:
    """Classes from a notebook or a script go by value, so workers need not import `__main__`."""
    try:
        content = cloudpickle.dumps(partial(function, shared))
    except (pickle.PicklingError, TypeError) as error:
        raise GistkeyError(
            f"The settings cannot be sent to another process ({error}). Keep locks, open files "
            "and connections out of your Method, or pass executor=ThreadPoolExecutor()."
        ) from error
    return Parcel(hashlib.sha256(content).hexdigest(), content, __version__)


def unpack(parcel: Parcel) -> Callable[[Any], Any]:
    if parcel.version != __version__:
        raise GistkeyError(
            f"A worker has gistkey {__version__}, and the client has {parcel.version}. "
            "Install the same version on both."
        )
    with _lock:
        work = _kept.pop(parcel.digest, None) or pickle.loads(parcel.content)
        _kept[parcel.digest] = work
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
    return work


def run(digest: str, task: object, parcel: Parcel | None = None) -> Any:
    """Do a task on a worker."""
    work = unpack(parcel) if parcel else _kept.get(digest)
    if work is None:
        raise NotDeliveredError
    return work(task)
