"""Jobs through OpenSSL and the provider, by provider/tools/threads.c."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from curvebench import provider
from curvebench.bench import host_programs

MOST_THREADS = 1024
_THREADS = "provider/tools/threads.c"
_SETTINGS = ("CURVEBENCH_DEVICE", "CURVEBENCH_COUNTERS", "CURVEBENCH_PROVIDER_OFF")


class Call(NamedTuple):
    """A job, as threads.c describes it."""

    op: str
    curve: str
    private: bytes = b""
    public: bytes = b""
    data: bytes = b""
    signature: bytes = b""

    @property
    def line(self) -> str:
        return " ".join([self.op, self.curve, *(value.hex() or "-" for value in self[2:])])


class Answer(BaseModel):
    model_config = ConfigDict(val_json_bytes="hex")

    status: int
    """1, or 0 for a rejected signature, or -1 for an error."""
    seconds: float
    result: bytes = b""
    private: bytes = b""


class Counts(BaseModel):
    jobs: int
    cycles: int
    busy: list[int]
    words: int
    sent_words: int
    load_words: int


class Group(BaseModel):
    openssl: str
    wall: float
    cpu: float
    counters: Counts | None
    answers: list[Answer]


class Programs(NamedTuple):
    module: Path
    threads: Path

    def environment(self, link: Sequence[str]) -> dict[str, str]:
        """Under which any program of OpenSSL uses the provider over that link command."""
        return {name: value for name, value in os.environ.items() if name not in _SETTINGS} | {
            "OPENSSL_CONF": str(self.module.parent / "provider" / "openssl.cnf"),
            "OPENSSL_MODULES": str(self.module.parent),
            "CURVEBENCH_LINK_COMMAND": shlex.join(link),
        }


def build(offers: Sequence[provider.Offer], flags: Sequence[str] = ()) -> Programs:
    files = provider.files(offers)
    own = [path for path in files if path.endswith(".c") and "/bus_" not in path and "/tools/" not in path]
    sources = [*own, "provider/bus_none.c", *host_programs.driver_sources()]
    shared = ["-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,nodelete", "-include", "provider/config.h"]
    libraries = [*flags, "-pthread", "-lcrypto"]
    return Programs(
        host_programs.built("curvebench.so", files, [*shared, *sources, *libraries]),
        host_programs.built("threads", {_THREADS: files[_THREADS]}, [_THREADS, *libraries]),
    )


def run(
    threads: Path, environment: dict[str, str], groups: Sequence[tuple[int, Sequence[Call]]]
) -> tuple[list[Group], str]:
    """For each number of threads and their calls, what came of them. And all of OpenSSL's errors."""
    given = "".join(
        f"{count} {len(calls)}\n" + "".join(f"{call.line}\n" for call in calls) for count, calls in groups
    )
    printed, errors = host_programs.run([threads], given, environment)
    return [Group.model_validate_json(line) for line in printed.splitlines()], errors
