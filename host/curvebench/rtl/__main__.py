"""`make rtl`."""

import sys

from curvebench.errors import CurveBenchError
from curvebench.rtl.refresh import refresh


def main() -> int:
    try:
        errors = refresh(lambda step, _fraction: print(step, flush=True))
    except CurveBenchError as error:
        errors = [error]
    for failure in errors:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
