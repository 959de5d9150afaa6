"""`python -m curvebench.cli` is the `curvebench` command."""

from curvebench.cli import main

main()
