import pytest


class TestAnAsyncFixtureOfAClass:
    @pytest.fixture
    async def prepared(self):
        self.name = "Ada"

    def test_shares_the_tests_instance(self, prepared):
        assert self.name == "Ada"
