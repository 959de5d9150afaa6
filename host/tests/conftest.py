"""Settings for every test of the host package."""

from collections.abc import Iterator

import pytest


@pytest.fixture(scope="session", autouse=True)
def isolated_home(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keeps the tests out of the user's database. They do share the build cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CURVEBENCH_HOME", str(tmp_path_factory.mktemp("home")))
        yield
