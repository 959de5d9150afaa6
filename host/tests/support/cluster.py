"""A small simulated cluster, and raw messages to it."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from curvebench import rtl, sim
from curvebench.device import Device, Outcome
from curvebench.device.device import HARNESS
from curvebench.device.protocol import Request, Response
from curvebench.errors import CurveBenchError

MIXED = "mixed-256"
TWINS = "2*qpipe-x1-256"


def model(cluster: str) -> str:
    """The path of the cluster's simulator, which also serves as a link command."""
    return str(sim.build_model(rtl.design_rtl(rtl.cluster(cluster)), HARNESS))


def ask(device: Device, *requests: Request) -> list[Response]:
    """The responses in the order of the requests, errors included."""
    return [response for _, response in sorted(device.link.exchange(requests, 600), key=lambda pair: pair[0])]


def finished(results: Sequence[Outcome | CurveBenchError]) -> list[Outcome]:
    outcomes = [result for result in results if isinstance(result, Outcome)]
    assert outcomes == list(results)
    return outcomes


def faulty(folder: Path, fault: str) -> str:
    """The link command of faulty_link.py."""
    script = Path(__file__).with_name("faulty_link.py")
    return shlex.join([sys.executable, str(script), model(TWINS), str(folder), fault])
