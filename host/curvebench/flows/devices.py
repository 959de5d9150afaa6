"""FPGAs, and how a design fits them. A count of resources says nothing of whether it will route."""

from collections.abc import Mapping

from curvebench.errors import CurveBenchError
from curvebench.flows.models import DeviceFit, DeviceUse

DEVICES: Mapping[str, Mapping[str, int]] = {
    "XC7Z020": {"luts": 53_200, "ffs": 106_400, "dsps": 220, "brams": 140},
    "XC7Z045": {"luts": 218_600, "ffs": 437_200, "dsps": 900, "brams": 545},
    "XC7K325T": {"luts": 203_800, "ffs": 407_600, "dsps": 840, "brams": 445},
}


def device_name(device: str) -> str:
    """The key of `DEVICES` that `device` spells, in any letter case."""
    name = device.strip().upper()
    if name not in DEVICES:
        raise CurveBenchError("unknown-device", f"there is no device {device!r}; choose {', '.join(DEVICES)}")
    return name


def fit(device: str, luts: int, ffs: int, dsps: int, brams: float, engines: int) -> DeviceFit:
    """How a design of `engines` engines fits. Each engine is charged an equal share of the design."""
    name = device_name(device)
    used = {"luts": luts, "ffs": ffs, "dsps": dsps, "brams": brams}
    uses = [
        DeviceUse(
            resource=resource, used=used[resource], available=limit, percent=100 * used[resource] / limit
        )
        for resource, limit in DEVICES[name].items()
    ]
    return DeviceFit(
        device=name,
        resources=uses,
        fits=all(use.used <= use.available for use in uses),
        engines_that_fit=min(
            (int(use.available * engines // use.used) for use in uses if use.used), default=0
        ),
    )
