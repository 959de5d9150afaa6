"""What an export says of its programs' protection. It is read from the images themselves."""

from collections.abc import Iterable, Mapping

from curvebench import image, operations

_SECRET = {each.image.name for each in operations.IN_IMAGES.values() if each.secret and each.image}


def of(files: Mapping[str, str | bytes]) -> dict[str, bool]:
    """By its path, whether each image that handles a secret is protected."""
    images = {
        path: image.parse(data)
        for path, data in files.items()
        if path.endswith(".cbi") and isinstance(data, bytes)
    }
    return {path: each.protected for path, each in images.items() if each.operation in _SECRET}


def section(protected: Mapping[str, bool]) -> str:
    """For the README."""
    lines = ["## Protection", ""]
    if on := _listed(path for path, has in protected.items() if has):
        lines.append(f"Protected against power analysis: {on}. Each job blinds or masks its secrets anew.")
    if off := _listed(path for path, has in protected.items() if not has):
        lines.append(f"**Not protected** against power analysis: {off}. A job's power shows its secrets.")
    lines.append("Every program checks its result. CurveBench's docs/threat-model.md says what was tested.")
    return "\n".join(lines) + "\n"


def _listed(paths: Iterable[str]) -> str:
    return ", ".join(f"`{path}`" for path in paths)
