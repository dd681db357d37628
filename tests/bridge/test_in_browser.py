import pytest
from support import cases


@pytest.mark.parametrize("name", cases("crossing"))
def test_in_chromium(tab, name):
    tab.run_case("crossing", name)
