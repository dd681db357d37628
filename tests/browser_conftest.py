import pytest
from inside import harness


@pytest.fixture(autouse=True)
def _clean_up():
    yield
    harness.clean_up()
