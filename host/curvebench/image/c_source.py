"""Images as C, for a program that is compiled with them."""

from curvebench.image.model import Image

_BYTES_A_LINE = 16


def array(name: str, data: bytes) -> str:
    lines = (data[start : start + _BYTES_A_LINE] for start in range(0, len(data), _BYTES_A_LINE))
    body = "".join(f"    {' '.join(f'{byte:#04x},' for byte in line)}\n" for line in lines)
    return f"const uint8_t {name}[{len(data)}] = {{\n{body}}};\n"


def operation(image: Image) -> str:
    """Its `cb_operation`."""
    return "CB_" + {"mul": "multiply"}.get(image.operation, image.operation).upper().replace("-", "_")
