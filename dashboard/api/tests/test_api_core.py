"""The AXI core that a run offers."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from curvebench import bench, curves, image
from curvebench.bench.models import BenchRequest, CurveParameters
from curvebench.programs import ProgramChoice
from curvebench.sweep import planning
from support.standin_bench import result

REQUEST = BenchRequest(kind="engine", design="qpipe-x1-256", curve="secp160r1", coords="coz", method="ladder")
START = "curvebench export --engine qpipe-x1-256 --bus axi"


@pytest.fixture
def core(rig, monkeypatch):
    """Stores a made-up result, and returns the route of its core."""
    monkeypatch.setattr(planning, "BENCH", bench.__name__)

    def stored(hashes=None, **changes):
        made = result(REQUEST.model_copy(update=changes))
        made.provenance = made.provenance.model_copy(update={"verilog_hash": None, **(hashes or {})})
        return f"/api/results/{rig.store.add(made, None)}/core"

    return stored


@pytest.mark.parametrize(
    ("changes", "options", "said"),
    [
        ({}, "--curve secp160r1 --coords coz --method ladder --out qpipe-x1-256-axi", "ecdh is protected"),
        ({"op": "sign", "protect": True}, "--out qpipe-x1-256-axi", "this run is in the image sign"),
        (
            {"op": "ed25519-sign", "curve": None, "coords": None, "method": None},
            "axi --out qpipe-x1-256-axi",
            "no image for Ed25519",
        ),
    ],
)
def test_the_command_has_the_runs_curve_and_program(client, core, changes, options, said):
    offer = client.get(core(**changes)).json()
    assert offer["command"].startswith(START)
    assert offer["command"].endswith(options)
    assert said in offer["holds"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"randomise": True}, "no-core"),
        ({"kind": "multiplier", "design": "mmm"}, "no-core"),
        ({"design": "--help"}, "unknown-engine"),
        ({"hashes": {"verilog_hash": "another"}}, "other-hardware"),
        ({"hashes": {"program_hash": "another"}}, "other-program"),
    ],
)
def test_no_other_core_is_given_in_its_place(client, core, changes, code):
    assert client.get(f"{core(**changes)}.zip").json()["error"]["code"] == code


@pytest.mark.full
def test_a_downloaded_core_is_what_its_command_writes_and_passes_its_own_test(client, core, tmp_path):
    curve = curves.named("secp160r1")
    numbers = {key: f"{getattr(curve, key):x}" for key in ("p", "a", "b", "gx", "gy", "n", "h")}
    route = core(curve=CurveParameters(name="it's $(mine)", **numbers))
    zipfile.ZipFile(io.BytesIO(client.get(f"{route}.zip").content)).extractall(tmp_path / "downloaded")
    offer = client.get(route).json()
    folder = tmp_path / "downloaded" / offer["name"]

    (description,) = json.loads((folder / "design.json").read_text())["descriptions"]
    expected = image.make(json.dumps(description), "ecdh", curve, ProgramChoice("coz", "ladder"))
    assert (
        image.parse((folder / "images/ecdh.cbi").read_bytes()).program.encoded
        == image.parse(expected).program.encoded
    )

    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-c", offer["command"]], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    subprocess.run(["diff", "-r", folder, tmp_path / offer["name"]], check=True)

    done = subprocess.run(["make", "test"], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "Verified OK" in done.stdout
