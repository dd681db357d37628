import pytest
from microtick.cli import apps


@pytest.fixture
def app(tmp_path):
    """The starter app, in a folder whose name has a space and an accent."""
    folder = tmp_path / "mon café"
    apps.create(folder)
    return folder
