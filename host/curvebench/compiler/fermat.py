"""Inversion as a program: x^(p-2), for an engine without a divider."""

import re

from curvebench.compiler.values import Value


def inverse(x: Value, p: int) -> Value:
    """Sliding windows over the exponent, which is public. Unused odd powers cost nothing."""
    bits = f"{p - 2:b}"

    def windows(width: int) -> list[str]:
        return re.findall(f"0|1[01]{{0,{width - 2}}}1|1", bits)

    def products(width: int) -> int:
        odd = [int(window, 2) for window in windows(width) if window != "0"]
        return len(odd) + max(odd) // 2

    width = min(range(2, 6), key=products)
    square = x * x
    odd_powers = [x]
    while len(odd_powers) < 1 << width - 1:
        odd_powers.append(odd_powers[-1] * square)

    first, *rest = windows(width)
    result = odd_powers[int(first, 2) // 2]
    for window in rest:
        for _ in window:
            result *= result
        if window != "0":
            result *= odd_powers[int(window, 2) // 2]
    return result
