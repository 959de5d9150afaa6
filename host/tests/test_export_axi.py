"""`curvebench export --bus axi`, judged as its user would: from the folder alone, with no Python to call."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from curvebench import curves, flows, image, rtl
from curvebench.curves import reference
from curvebench.export import driver
from curvebench.rtl.verilog import axi_rtl
from support.command import ENGINE, curvebench

HELPERS = Path(__file__).with_name("axi")
STRICT = "-O1 -Wall -Wextra -pedantic -Werror"


class Export:
    def __init__(self, parent, *options):
        self.folder, self.tools = parent / "my core", parent / "tools"
        ran = curvebench("export", "--bus", "axi", "--out", self.folder, *options)
        assert ran.status == 0, ran.err
        self.tools.mkdir()
        for name in ("python", "python3", "curvebench"):
            (self.tools / name).symlink_to(shutil.which("false"))
        (self.tools / "fusesoc").symlink_to(Path(sys.executable).with_name("fusesoc"))

    def run(self, command, *, status=0, stdin=b""):
        """What it printed: its output, and its errors."""
        path = f"{self.tools}{os.pathsep}{os.environ['PATH']}"
        settings = {"PATH": path, "HOME": self.tools, "CFLAGS": STRICT}
        ran = subprocess.run(
            command, shell=True, cwd=self.folder, env=settings, input=stdin, capture_output=True
        )
        assert ran.returncode == status, ran.stderr.decode()
        return ran.stdout.decode(), ran.stderr.decode()

    def check_readme(self, curve, count=1):
        """Runs every snippet."""
        snippets = re.findall(r"```(\w*)\n(.*?)```", (self.folder / "README.md").read_text(), re.DOTALL)
        assert [language for language, _ in snippets] == ["sh", "verilog", "sh", "c", "sh", "sh", "sh"]
        test, instance, lint, program, first, examples, benchmark = (text for _, text in snippets)

        verdicts = self.run(test)[0]
        assert verdicts.endswith("\nVerified OK\n") and verdicts.count("\nVerified OK\n") == count
        declared = re.findall(r"^(?:input|output) (.*;)", self.read("verilog/curvebench_axi.v"), re.MULTILINE)
        wires = "".join(f"wire {each.lower()}\n" for each in declared)
        (self.folder / "user.v").write_text(
            f"`default_nettype none\nmodule user;\n{wires}{instance}endmodule\n"
        )
        self.run("verilator --lint-only --no-timing -y verilog user.v")
        self.run(lint)
        (self.folder / "first.c").write_text(program)
        printed = self.run(first)[0].strip()
        x, y = printed[: len(printed) // 2], printed[len(printed) // 2 :]
        assert (int(x, 16), int(y, 16)) == reference.multiply(curve, 2, curve.generator)
        self.run(examples)
        (result,) = json.loads(self.run(benchmark)[0])["host_results"]
        assert (result["ops"], result["verified"]) == (["keygen", "sign"], 4)
        assert 1 < result["batches"][0]["bus_accesses_per_word"] <= 1.2

    def read(self, name):
        return (self.folder / name).read_text()


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    return Export(tmp_path_factory.mktemp("axi"), "--engine", ENGINE, "--curve", "P-256", "--curve", "P-192")


def test_the_folder_does_what_its_readme_says(core):
    """One test, since the parts share a simulator that takes most of its time to build."""
    core.check_readme(curves.named("P-256"), 2)

    # OpenSSL's verdict counts, on any curve.
    signed = core.folder / "build" / "signed"
    shutil.copy(signed / "p256.sig", signed / "p192.sig")
    assert "Verified OK" not in core.run("make -s -o simulate test", status=2)[0]
    for file in signed.glob("p192.*"):
        file.unlink()
    (core.folder / "test" / "message.txt").write_text("Another message")
    assert "Verification failure" in core.run("make -s -o simulate test", status=2)[0]

    # The Linux example sleeps on the interrupt.
    digest = hashlib.sha256(b"from user space").digest()
    shutil.copy(HELPERS / "uio.c", core.folder)
    wrap = "-Wl,--wrap=write,--wrap=poll,--wrap=read build/uio.o"
    core.run(f"make build/uio.o build/examples/linux_uio.sim LDFLAGS='{wrap}'")
    for label, curve in (("", ec.SECP256R1()), ("p192", ec.SECP192R1())):
        printed, noted = core.run(f"build/examples/linux_uio.sim /dev/zero {label}", stdin=digest)
        public, signature = (bytes.fromhex(line.split()[1]) for line in printed.splitlines())
        size = curve.key_size // 8
        der = utils.encode_dss_signature(int.from_bytes(signature[:size]), int.from_bytes(signature[size:]))
        key = ec.EllipticCurvePublicKey.from_encoded_point(curve, b"\4" + public)
        key.verify(der, digest, ec.ECDSA(utils.Prehashed(hashes.SHA256())))
        assert "interrupt" in noted

    real = "build/examples/linux_uio"
    assert core.run(f"{real} /dev/zero", status=1, stdin=digest)[1] == "/dev/zero: link-failed\n"
    assert "missing: No such file" in core.run(f"{real} missing", status=1, stdin=digest)[1]
    assert "usage" in core.run(f"{real} /dev/zero", status=2, stdin=bytes(65))[1]
    assert "  p256\n  p192\n" in core.run(f"{real} /dev/zero p384", status=2, stdin=digest)[1]


def test_each_curve_has_its_images_and_its_row_in_the_readme(core):
    folder = core.folder / "images"
    found = {file.relative_to(folder).as_posix(): image.read(file).curve for file in folder.rglob("*.cbi")}
    on_curves = ("keygen", "sign", "verify", "ecdh")
    assert found == {
        "x25519.cbi": "X25519",
        **{f"ed25519-{op}.cbi": "Ed25519" for op in ("keygen", "sign", "verify")},
        **{f"{op}.cbi": "P-256" for op in on_curves},
        **{f"p192/{op}.cbi": "P-192" for op in on_curves},
    }
    assert f"| P-192 | `images_load_p192` | 24 | `{ENGINE}` | `images/p192/keygen.cbi` |" in core.read(
        "README.md"
    )


def test_the_bare_metal_example_links_with_no_library(core):
    (core.folder / "start.c").write_text("int board_random(void) { return 1; }")
    sources = "start.c examples/bare_metal.c driver/*.c images/images.c"
    core.run(f"cc -std=c99 -ffreestanding -nostdlib -fno-stack-protector -e main -Idriver -Iimages {sources}")


def test_a_bus_that_never_answers_is_given_up_and_a_stranger_is_left_alone(core):
    shutil.copy(HELPERS / "dead_bus.c", core.folder)
    core.run("cc -Idriver dead_bus.c driver/*.c -o dead_bus")
    answers = [core.run(f"./dead_bus {word}")[0] for word in ("43424102", "43424101", "ffffffff")]
    assert answers == ["link-failed 1", "wrong-protocol 0", "link-failed 0"]


@pytest.mark.full
def test_a_mixed_cluster_gets_programs_for_an_engine_that_fits(tmp_path):
    found = Export(
        tmp_path, "--cluster", "mixed-521", "--curve", "P-384", "--method", "ladder", "--period", "10"
    )
    signer = image.read(found.folder / "images" / "sign.cbi")
    assert (signer.curve, signer.engine.bits >= 384) == ("P-384", True)
    assert image.read(found.folder / "images" / "ecdh.cbi").labels["method"] == "ladder"
    signers = {image.read(file).engine.name for file in (found.folder / "images").rglob("sign.cbi")}
    assert signers == {str(name) for name in rtl.cluster("mixed-521").engines}


@pytest.mark.full
@pytest.mark.parametrize(
    "options",
    [
        "--engine fastest-256",
        "--engine leanest-256",
        "--engine smallest-521 --curve P-384",
        "--cluster busiest-256",
        "--engine rns-x1-256",
        f"--engine {ENGINE} --no-protect",
        f"--engine {ENGINE} --curve secp224k1 --method double-add",
        "--engine qpipe-x1-521 --curve P-521 --method window",
    ],
)
def test_other_designs_and_programs_do_too(tmp_path, options):
    curve = curves.named((re.findall(r"--curve (\S+)", options) or ["P-256"])[0])
    Export(tmp_path, *options.split()).check_readme(curve)


@pytest.mark.parametrize(("images", "room"), [(5, 32), (40, 40)])
def test_the_driver_has_room_for_all_of_an_export_s_images(images, room):
    assert f"\n#define CB_MAX_IMAGES {room}\n" in driver.with_room_for(images)["driver/curvebench.h"]


@pytest.mark.full
def test_the_wrapper_is_small():
    assert flows.measure(flows.LOGIC_ONLY, axi_rtl()).luts <= 500
