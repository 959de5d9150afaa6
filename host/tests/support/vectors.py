"""Published test vectors: NIST's from `cryptography-vectors`, and those of ../shared where it exists."""

import json
from pathlib import Path
from typing import Any

import cryptography_vectors
import pytest

from curvebench import paths

NIST = Path(cryptography_vectors.__file__).parent / "asymmetric"
_SHARED = paths.ROOT.parent / "shared" / "vectors"


def shared(name: str) -> Any:
    """The contents of a file of vectors. The test is skipped if it is absent."""
    path = _SHARED / f"{name}.json"
    if not path.exists():
        pytest.skip(f"../shared/vectors/{path.name} is absent")
    return json.loads(path.read_text())
