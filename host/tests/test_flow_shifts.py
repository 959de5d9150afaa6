"""A shift register reaches the router without the cascade pin and the enable that it cannot route."""

import random

import pytest

from curvebench.flows.routed import shifts


def shifter(data, tap, cascade):
    pins = {"D": [data], "A": [2, 3, 4, 5, 6], "Q": [tap], "Q31": [cascade]}
    directions = {port: "output" if port[0] == "Q" else "input" for port in pins}
    return {"type": "SRLC32E", "connections": pins, "port_directions": directions}


def test_a_cascade_leaves_by_the_last_address_and_a_tap_that_is_read_stays():
    cells = {"untapped": shifter(7, 10, 11), "tapped": shifter(11, 20, 21), "end": shifter(21, 30, 31)}
    shifts.uncascade({"cells": cells, "ports": {"out": {"bits": [20, 30]}}})
    last, given = ["1"] * 5, [2, 3, 4, 5, 6]
    assert {name: cell["connections"] for name, cell in cells.items()} == {
        "untapped": {"D": [7], "A": last, "Q": [11]},
        "tapped": {"D": [11], "A": given, "Q": [20]},
        "tapped$last": {"D": [11], "A": last, "Q": [21]},
        "end": {"D": [21], "A": given, "Q": [30]},
    }


@pytest.mark.parametrize("address", [[5, 6, "0", "0"], ["0", "1", "1", "0"], [5, "1", 6, "0"]])
def test_one_with_an_enable_becomes_flip_flops_that_give_the_same_bits(address):
    pins = {"CLK": [2], "CE": [3], "D": [4], "Q": [7]} | {f"A{i}": [net] for i, net in enumerate(address)}
    enabled = {"type": "SRL16E", "parameters": {"INIT": "0" * 16}, "connections": pins}
    free = enabled | {"connections": pins | {"CE": ["1"], "Q": [8]}}
    cells = {"enabled": enabled, "free": free}
    shifts.unfold_enabled({"cells": cells, "netnames": {}})
    assert cells.pop("free") is free and "enabled" not in cells
    made = [(cell, {pin: net for pin, (net,) in cell["connections"].items()}) for cell in cells.values()]
    flops = [pins for cell, pins in made if cell["type"] == "FDRE"]
    rng, held, nets = random.Random(1), [0] * 16, {"0": 0, "1": 1} | {each["Q"]: 0 for each in flops}
    for _ in range(200):
        nets |= {net: rng.getrandbits(1) for net in (3, 4, 5, 6)}
        for cell, pins in made:
            if cell["type"] != "FDRE":
                row = sum(nets[pins[f"I{i}"]] << i for i in range(len(pins) - 1))
                nets[pins["O"]] = int(cell["parameters"]["INIT"][::-1][row])
        assert nets[7] == held[sum(nets[net] << i for i, net in enumerate(address))]
        held = [nets[4], *held[:-1]] if nets[3] else held
        nets |= {each["Q"]: nets[each["D"]] for each in flops if nets[each["CE"]]}
