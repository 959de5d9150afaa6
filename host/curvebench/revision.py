"""Which commit the sources came from. The build hook runs this file alone, so it imports no package."""

import subprocess
from pathlib import Path

RECORD = "COMMIT"
"""The file that stands in for git in a built package."""
_NOT_OUTPUTS = (":!results", ":!docs/results.md")


def commit(root: Path) -> str | None:
    """The commit, with "-dirty" if a tracked source differs from it. None if it is not known."""
    if not (root / ".git").exists():
        record = root / RECORD
        return (record.read_text().strip() or None) if record.is_file() else None
    head = _git(root, "rev-parse", "HEAD")
    changed = head and _git(root, "status", "--porcelain", "--untracked-files=no", "--", *_NOT_OUTPUTS)
    return f"{head}-dirty" if changed else head


def _git(root: Path, *arguments: str) -> str | None:
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", *arguments], cwd=root, capture_output=True, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()
