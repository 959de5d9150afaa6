"""A shift register reaches the router without the cascade pin, which it cannot route."""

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
