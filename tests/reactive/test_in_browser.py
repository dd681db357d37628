import pytest
from support import cases


@pytest.mark.parametrize("name", cases("chains"))
def test_in_chromium(tab, name):
    tab.run_case("chains", name)
