"""The C driver in a process of its own, with this one as its link to a simulator and as its randomness."""

import functools
import hashlib
import random
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

import pytest

from curvebench import image, paths, rtl, sim
from curvebench.device.device import HARNESS
from curvebench.device.far_end import FarEnd
from curvebench.device.protocol import Kind, Response

DRIVER = paths.ROOT / "driver"
SOURCES = sorted(DRIVER.glob("cb_*.c"))
STRICT = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
_OWN = Path(__file__).parents[1] / "driver"
_MEMCHECK = ["valgrind", "--quiet", "--error-exitcode=9", "--leak-check=no"]
_SECRETS = ["gcc", "-gdwarf-4", "-include", _OWN / "secrets.h"]
# How each is compiled, and how it is run. The images that the driver holds are never freed.
_BUILDS = {
    "sanitized": (
        ["gcc", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
        ["env", "ASAN_OPTIONS=detect_leaks=0"],
    ),
    "narrow": (["gcc", "-DCB_MAX_BITS=256"], []),
    "arm": (["arm-linux-gnueabihf-gcc", "-O2", "-march=armv7-a+fp", "-static"], ["qemu-arm"]),
    **{f"memcheck{level}": ([*_SECRETS, level], _MEMCHECK) for level in ("-O0", "-O2", "-O3", "-Os")},
}
_PATIENCE_S = 120
_CAN_GET = 2
_FOLDER = tempfile.TemporaryDirectory(prefix="curvebench-driver-")


@functools.cache
def _command(build):
    compiler, runner = _BUILDS[build]
    for tool in (compiler[0], *runner[:1]):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed, so the driver's {build} build was NOT checked")
    program = Path(_FOLDER.name, build)
    subprocess.run(
        [*compiler, *STRICT, "-I", DRIVER, _OWN / "console.c", *SOURCES, "-o", program], check=True
    )
    return [*runner, program]


def verilog(design):
    return rtl.design_rtl(rtl.cluster(design))


@functools.cache
def stored(design, op, curve, choice=None):
    """The image, for the design's last engine."""
    return image.make(verilog(design).descriptions[-1], op, curve, choice)


class Bytes(random.Random):
    """Draws from a seed's bytes as the driver does, so that both hosts make the same job."""

    def __init__(self, seed):
        self.take = random.Random(seed).randbytes

    def getrandbits(self, bits):
        return int.from_bytes(self.take((bits + 7) // 8)) % (1 << bits)

    def randbytes(self, n):
        return self.take(n)


class Console:
    """`requests` and `responses` may alter the words on their way, and `random` and `digest` may fail.

    Over a port, `pace` says how many of so many words pass at once, and `gives_up` is what each wait returns.
    With `eager`, responses come in the middle of a request too.
    """

    def __init__(self, design, build="sanitized", model=None):
        self.design, self.sent, self.errors = design, [], ""
        self.random = random.Random(1).randbytes
        self.requests = self.responses = lambda words: words
        self.pace, self.gives_up, self.waits = lambda count: count, False, 0
        self.eager, self._unsent, self._unanswered = False, 0, 0
        self.digest = lambda hashing: hashing.digest()
        command = _command(build)
        self._far = FarEnd([model or str(sim.build_model(verilog(design), HARNESS))])
        self._far.await_greeting(_PATIENCE_S)
        self._bytes, self._secret = b"", b""
        self._process = subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._far.close()
        self.errors = self._process.communicate()[1].decode()
        assert (self._process.returncode, self.errors) == (0, ""), self.errors

    def open(self, *, randomness=True, port=False):
        self._unanswered = 0
        return self.ask("open-port" if port else "open", bytes([randomness]))[0]

    def load(self, data):
        return self.ask("load", data)[0]

    def start(self, curve, *ops, choice=None, port=False):
        assert self.open(port=port) == "ok"
        for op in ops:
            assert self.load(stored(self.design, op, curve, choice)) == "ok"

    def call(self, name, size, results, secret=b"", *others):
        """Its numbers, or else the name of its status."""
        status, data = self.ask(name, bytes([size]), bytes(size * results), secret, *others)
        if status != "ok":
            return status
        return tuple(int.from_bytes(data[at : at + size]) for at in range(0, len(data), size))

    def submit(self, kind, size, output, secret=b"", a=b"", b=b"", c=b"", *, curve=None, hash=None):
        """The job's number. `output` is in bytes."""
        sizes = hash and hashlib.new(hash)
        hashing = bytes([sizes.digest_size, sizes.block_size]) + hash.encode() if hash else b""
        name = curve.encode() + b"\0" if curve else b""
        blobs = bytes([size]), bytes(output), secret, a, b, c, name, kind.encode(), hashing
        return int.from_bytes(self.ask("submit", *blobs)[1], "little")

    def collected(self, how="await"):
        """Until none is left: by its number, each job's output, or else its status."""
        found = {}
        while (answer := self.ask(how))[0] != "none":
            assert self._number not in found, "a job was collected twice"
            found[self._number] = answer[1] if answer[0] == "ok" else answer[0]
        return found

    def run(self, *job, **options):
        number = self.submit(*job, **options)
        return self.collected()[number]

    def ask(self, name, *blobs):
        self._write(name.encode(), *blobs)
        while True:
            name, data = (self._read(self._count()) for _ in range(self._count()))
            if name == b"send":
                self.sent += (words := struct.unpack(f"<{len(data) // 4}I", data))
                self._count_requests(words)
                self._far.send(self.requests(list(words)))
            elif name == b"receive":
                self._write(*self._receive(int.from_bytes(data, "little")))
            elif name == b"random":
                drawn = self.random(int.from_bytes(data, "little"))
                self._write(drawn, b"\1" * len(drawn))
            elif name in (b"room", b"words", b"wait"):
                self._process.stdin.write(struct.pack("<i", self._port(name, int.from_bytes(data, "little"))))
                self._process.stdin.flush()
            elif name == b"hash":
                hashing = hashlib.new(data.decode())
            elif name == b"part":
                hashing.update(data)
            elif name == b"digest":
                self._write(digest := self.digest(hashing), b"\1" * len(digest))
            elif name == b"number":
                self._number = int.from_bytes(data, "little")
            else:
                return name.decode(), data

    def _count_requests(self, words):
        for word in words:
            self._unsent = (self._unsent or 2 + Response.length(word)) - 1
            self._unanswered += not self._unsent

    def _port(self, question, count):
        """Words come only in a wait, a response at a time. So a poll sends all that it can first."""
        if question == b"room":
            return self.pace(count)
        if question == b"words":
            return min(self.pace(count), len(self._bytes) // 4)
        self.waits += 1
        due = count == _CAN_GET or (self.eager and self._unanswered > 0)
        return self.gives_up or (due and not self._bytes and not self._next_response())

    def _next_response(self):
        """A job's is secret from the CRC of its digits on. Returns whether the link lives."""
        header, _ = head = self._words(2)
        self._unanswered -= 1
        words = self.responses([*head, *self._words(Response.length(header))])
        if words is not None:
            known = 4 if header >> 28 >= Kind.JOB else len(words)
            self._bytes += struct.pack(f"<{len(words)}I", *words)
            self._secret += bytes(i >= 4 * known for i in range(4 * len(words)))
        return words is not None

    def _receive(self, count):
        while len(self._bytes) < count:
            if not self._next_response():
                return ()
        taken = self._bytes[:count], self._secret[:count]
        self._bytes, self._secret = self._bytes[count:], self._secret[count:]
        return taken

    def _words(self, count):
        self._far.await_bytes(4 * count, _PATIENCE_S)
        words = struct.unpack_from(f"<{count}I", self._far.received)
        del self._far.received[: 4 * count]
        return words

    def _write(self, *blobs):
        counted = (struct.pack("<I", len(blob)) + blob for blob in blobs)
        self._process.stdin.write(struct.pack("<I", len(blobs)) + b"".join(counted))
        self._process.stdin.flush()

    def _read(self, count):
        data = self._process.stdout.read(count)
        assert len(data) == count, "the driver's process has ended"
        return data

    def _count(self):
        return int.from_bytes(self._read(4), "little")


class OnCurve:
    """The driver's operations on integers."""

    def __init__(self, console, curve):
        self._call = console.call
        self.size = (max(curve.p, curve.n).bit_length() + 7) // 8

    def _packed(self, *numbers):
        return b"".join(number.to_bytes(self.size) for number in numbers)

    def generate(self):
        return self._call("generate", self.size, 3)

    def keygen(self, d):
        return self._call("keygen", self.size, 2, self._packed(d))

    def mul(self, k, point):
        return self._call("mul", self.size, 2, self._packed(k), self._packed(*point))

    def ecdh(self, k, point):
        return self._call("ecdh", self.size, 1, self._packed(k), self._packed(*point))

    def validate(self, point):
        return self._call("validate", self.size, 0, b"", self._packed(*point)) or "ok"

    def sign(self, d, digest, *nonce):
        return self._call("sign", self.size, 2, self._packed(d), digest, self._packed(*nonce))

    def verify(self, point, digest, signature):
        numbers = self._packed(*point), self._packed(*signature)
        return self._call("verify", self.size, 0, b"", digest, *numbers) or "ok"
