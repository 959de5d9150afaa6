"""Unmodified programs on the OpenSSL provider, and the exports' `make test-openssl`."""

import fcntl
import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from curvebench import image
from curvebench.hostbench import threads
from curvebench.hostbench.threads import Call
from support.cluster import model
from support.command import ENGINE, curvebench
from support.provided import STOCK, built, command

pytestmark = pytest.mark.full

STRICT = "CFLAGS=-O1 -Wall -Wextra -pedantic -Werror"
GENERATE = ("openssl", "genpkey", "-algorithm", "EC", "-pkeyopt", "group:P-256")
# A handshake in memory, and then one in each of two processes.
FORKING = """
import os, ssl, sys
def handshake():
    server, client = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    server.load_cert_chain("own.crt", "own.key")
    client.load_verify_locations("own.crt")
    client.maximum_version = getattr(ssl.TLSVersion, sys.argv[1])
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    ends = client.wrap_bio(down, up, server_hostname="localhost"), server.wrap_bio(up, down, server_side=True)
    for end in ends * 3:
        try:
            end.do_handshake()
        except ssl.SSLWantReadError:
            pass
    ends[0].write(b"hello")
    assert ends[1].read() == b"hello"
handshake()
child = os.fork()
handshake()
sys.exit(child and os.waitpid(child, 0)[1] != 0)
"""


class Shell:
    """OpenSSL's command, with and without the provider, in a folder with a key and its certificate."""

    def __init__(self, folder):
        self.folder, self.counters = folder, folder / "counters"
        self.environment = built("plain").environment([model(ENGINE)]) | {
            "CURVEBENCH_COUNTERS": str(self.counters)
        }
        self.stock("genpkey -algorithm EC -pkeyopt group:P-256 -out own.key")
        self.stock("req -x509 -key own.key -subj /CN=localhost -out own.crt")
        (folder / "message").write_text("A message")

    def stock(self, words):
        return command(STOCK, "openssl", *words.split(), folder=self.folder)

    def ours(self, words, status=0):
        return command(self.environment, "openssl", *words.split(), status=status, folder=self.folder)

    def jobs(self):
        """Of each process that has used the cluster since the last call."""
        self.counters.touch()
        lines = self.counters.read_text().splitlines()
        self.counters.unlink()
        return [json.loads(line)["jobs"] for line in lines]


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.mark.parametrize("version", ["TLSv1_2", "TLSv1_3"])
def test_a_program_that_forks_has_a_link_in_each_process(shell, version):
    command(shell.environment, sys.executable, "-c", FORKING, version, folder=shell.folder)
    child, parent = shell.jobs()
    assert child >= 6 and parent == 2 * child


def test_an_exchange_goes_through_the_kdf_of_cms(shell):
    shell.stock("cms -encrypt -aes128 -in message -out sealed own.crt")
    assert "A message" in shell.ours("cms -decrypt -in sealed -inkey own.key")
    assert shell.jobs() == [1]


def test_a_new_key_keeps_the_forms_that_were_asked_for(shell):
    forms = "-pkeyopt encoding:explicit"
    shell.ours(f"genpkey -algorithm EC -pkeyopt group:P-256 {forms} -out new.key")
    assert shell.jobs() == [1]
    assert "Generator" in shell.stock("pkey -in new.key -check -text")
    shell.stock(f"genpkey -algorithm EC -pkeyopt group:P-256 {forms} -out stock.key")
    assert len({(shell.folder / name).stat().st_size for name in ("new.key", "stock.key")}) == 1
    shell.ours("genpkey -genparam -algorithm EC -pkeyopt group:P-256 -out curve.pem")
    assert shell.jobs() == []
    shell.ours("genpkey -paramfile curve.pem -out new.key")
    assert "Key is valid" in shell.stock("pkey -in new.key -check")


def test_a_digest_of_the_wrong_length_is_refused(shell):
    shell.ours("pkeyutl -sign -inkey own.key -pkeyopt digest:sha256 -in message", status=1)
    assert shell.jobs() == []


def test_a_link_command_that_uses_openssl_does_not_start_another(shell):
    script = f"{shlex.join(GENERATE)} >/dev/null && exec {shlex.quote(model(ENGINE))}"
    command(shell.environment | {"CURVEBENCH_LINK_COMMAND": shlex.join(["sh", "-c", script])}, *GENERATE)
    assert shell.jobs() == [1]


def test_the_file_overrules_the_environment(shell):
    with open(shell.environment["OPENSSL_CONF"]) as shipped:
        text = shipped.read().replace(
            "# link = curvebench bridge --serial /dev/ttyUSB1", f"link = {model(ENGINE)}"
        )
    (shell.folder / "own.cnf").write_text(text)
    settings = {"OPENSSL_CONF": str(shell.folder / "own.cnf"), "CURVEBENCH_LINK_COMMAND": "false"}
    command(shell.environment | settings | {"CURVEBENCH_DEVICE": "missing"}, *GENERATE)
    assert shell.jobs() == [1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"CURVEBENCH_LINK_COMMAND": ""}, "there is no link command"),
        ({"CURVEBENCH_LINK_COMMAND": " "}, "is empty"),
        ({"CURVEBENCH_LINK_COMMAND": "'open"}, "unreadable"),
        ({"CURVEBENCH_LINK_COMMAND": "echo $(echo)"}, "unreadable"),
        ({"CURVEBENCH_LINK_COMMAND": "cat", "CURVEBENCH_LINK_TIMEOUT": "0.5"}, "stayed silent"),
        ({"CURVEBENCH_LINK_TIMEOUT": "soon"}, "number of seconds"),
        ({"CURVEBENCH_DEVICE": "missing"}, "give one of them"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(shell, settings, cause):
    assert cause in command(shell.environment | settings, *GENERATE, status=1, folder=shell.folder)


def exported(folder, *options):
    ran = curvebench("export", "--engine", ENGINE, "--period", 10, "--out", folder, *options)
    assert ran.status == 0, ran.err
    return folder


def test_the_axi_exports_test_passes_on_its_simulated_board(tmp_path):
    folder = exported(tmp_path / "my core", "--bus", "axi")
    printed = command(STOCK, "make", "-s", "provider", "test-openssl", STRICT, folder=folder)
    for step in (
        "P-256: TLS 1.3 server",
        "P-256: TLS 1.3 client",
        "ED25519: TLS 1.3 server",
        "OpenSSL agrees",
    ):
        assert step in printed

    # It notices a provider that leaves the work to software.
    config = folder / "provider" / "openssl.cnf"
    shipped = config.read_text()
    config.write_text(shipped.replace("?provider=curvebench", "?provider=default"))
    assert "counted 0 jobs" in command(STOCK, "make", "-s", "test-openssl", status=2, folder=folder)
    config.write_text(shipped)

    # The module for a board, on a file that holds no wrapper.
    board = STOCK | {"OPENSSL_CONF": str(config), "OPENSSL_MODULES": str(folder / "build")}
    assert "there is no cluster" in command(board, *GENERATE, status=1)
    board["CURVEBENCH_DEVICE"] = str(tmp_path / "uio")
    assert "No such file" in command(board, *GENERATE, status=1)
    (tmp_path / "uio").write_bytes(bytes(4096))
    assert "uio: link-failed" in command(board, *GENERATE, status=1)
    with (tmp_path / "uio").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "another process" in command(board, *GENERATE, status=1)

    # And on the simulated board, where four threads sleep on its interrupt.
    shutil.copy(Path(__file__).with_name("provider") / "uio.c", folder)
    (folder / "build" / "curvebench.so").unlink()
    wrap = "LDFLAGS=-Wl,--wrap=write,--wrap=poll,--wrap=read,--no-as-needed build/board.o -lstdc++ -lm"
    command(STOCK, "make", "-s", "provider", "PROVIDER_BUS=provider/bus_uio.o uio.o", wrap, folder=folder)
    (group,), noted = threads.run(built("plain").threads, board, [(4, [Call("keygen", "P-256")] * 8)])
    assert [answer.status for answer in group.answers] == [1] * 8 and group.counters.jobs == 8
    assert set(noted.split()) == {"interrupt", "woken"}


def test_the_connectal_exports_test_passes_over_a_link_command(tmp_path):
    folder = exported(tmp_path / "zed", "--board", "zedboard_ubuntu", "--curve", "P-192")
    arrays = re.findall(r"\] = \{([\w,\s]+),\s*\}", (folder / "provider" / "programs.c").read_text())
    images = [image.parse(bytes(int(byte, 16) for byte in array.split(","))) for array in arrays]
    assert {each.protected for each in images if each.operation in ("keygen", "ecdh", "sign", "xdh")} == {
        True
    }
    link = f"LINK={shlex.quote(model(ENGINE))}"
    assert "OpenSSL agrees" in command(
        STOCK, "make", "-sf", "driver.mk", "test-openssl", STRICT, link, folder=folder
    )
