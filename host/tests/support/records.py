"""A results folder of a test's own."""

import shutil

from curvebench import paths


def empty_results(folder, monkeypatch):
    """Moves results/ to `folder`, with the papers' figures and nothing of ours."""
    shutil.copy(paths.RESULTS / "published.json", folder)
    monkeypatch.setattr(paths, "RESULTS", folder)
