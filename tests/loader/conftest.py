import pytest
from microtick.build import apps
from microtick.build.runtime.toolchain import BUILD


@pytest.fixture(scope="session")
def starter():
    return apps.build(BUILD / "starter")
