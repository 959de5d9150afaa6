"""The build cache: folders named by the hash of everything that went into them."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from curvebench import paths


def digest(*parts: str | bytes) -> str:
    """SHA-256 of the parts, which cannot run into each other."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        total.update(len(data).to_bytes(8, "little") + data)
    return total.hexdigest()


def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The folder for `key`, which `build` fills on first use.

    Any number of processes may ask at once: one builds and the rest wait. The folder appears
    only when whole, so a killed build leaves nothing that a later call would trust.
    """
    parent = paths.cache() / kind
    folder = parent / key[:32]
    if folder.is_dir():
        return folder
    parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            partial = folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(exist_ok=True)
            build(partial)
            partial.rename(folder)
    return folder
