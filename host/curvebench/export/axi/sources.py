"""The C that differs from one export to the next."""

import hashlib
from collections.abc import Sequence
from itertools import starmap

from curvebench.curves import Curve
from curvebench.export.axi.suites import Suite
from curvebench.image.c_source import array
from curvebench.keys import PublicKey

_WRITTEN = "// Written by `curvebench export`.\n"
# RFC 7748, section 5.2.
_X25519 = {
    "x25519_k": "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
    "x25519_u": "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
    "x25519_secret": "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
}

_IMAGES_H = """\
#ifndef CURVEBENCH_IMAGES_H
#define CURVEBENCH_IMAGES_H

#include "curvebench.h"

#ifdef __cplusplus
extern "C" {{
#endif

{declarations}
// Does cb_load for each of the first curve's images, and for those of X25519 and Ed25519. To link fewer,
// call that yourself, and have the linker drop unused sections.
cb_status images_load(cb_device *device);

// Each of these adds a curve. A job names its own, and a blocking call takes the last one loaded of its size.
{loaders}
typedef struct {{
    const char *label;
    cb_status (*load)(cb_device *device);
}} images_curve;

#define IMAGES_CURVES {count}
extern const images_curve images_curves[IMAGES_CURVES];

#ifdef __cplusplus
}}
#endif

#endif
"""
_IMAGES_C = """\
#include "images.h"

{arrays}
{loaders}const images_curve images_curves[IMAGES_CURVES] = {{
{curves}}};
"""
_EXPECTED_H = """\
{arrays}
// In the order of images_curves.
static const struct {{
    const uint8_t *prefix;
    size_t prefix_bytes, coordinate_bytes;
}} key_forms[] = {{
{forms}}};
"""


def images(suites: Sequence[Suite]) -> dict[str, str]:
    arrays = {each.array: each.data for suite in suites for each in suite.images}
    on_curves = {
        f"images_load_{suite.label}": [each.array for each in suite.images if not each.has_own_curve]
        for suite in suites
    }
    header = _IMAGES_H.format(
        declarations="".join(
            f"#define IMAGES_HAVE_{op.upper().replace('-', '_')} 1\n" for op in suites[0].ops
        )
        + "".join(f"extern const uint8_t {name}[{len(data)}];\n" for name, data in arrays.items()),
        loaders="".join(f"cb_status {name}(cb_device *device);\n" for name in on_curves),
        count=len(suites),
    )
    loaders = {"images_load": [each.array for each in suites[0].images], **on_curves}
    source = _IMAGES_C.format(
        arrays="".join(starmap(array, arrays.items())),
        loaders="".join(starmap(_loader, loaders.items())),
        curves="".join(f'    {{"{suite.label}", images_load_{suite.label}}},\n' for suite in suites),
    )
    return {"images/images.h": _WRITTEN + header, "images/images.c": _WRITTEN + source}


def _loader(name: str, arrays: Sequence[str]) -> str:
    loads = "".join(
        f"    if (status == CB_OK) status = cb_load(device, {each}, sizeof {each});\n" for each in arrays
    )
    body = f"    cb_status status = CB_OK;\n{loads}    return status;\n"
    return f"cb_status {name}(cb_device *device) {{\n{body}}}\n\n"


def expected(curves: Sequence[Curve], message: bytes) -> str:
    """What the test bench must know: the message's digest, and a public key's DER up to its x and y."""
    arrays = {
        "digest": hashlib.sha256(message).digest(),
        **{name: bytes.fromhex(digits) for name, digits in _X25519.items()},
    }
    forms = ""
    for i, curve in enumerate(curves):
        name, size = f"key_prefix_{i}", curve.coordinate_bytes
        arrays[name] = PublicKey(curve, curve.generator).to_der()[: -2 * size]
        forms += f"    {{{name}, sizeof {name}, {size}}},\n"
    static = "".join(f"static {array(name, data)}" for name, data in arrays.items())
    return _WRITTEN + _EXPECTED_H.format(arrays=static, forms=forms)
