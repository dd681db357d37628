import asyncio

import pytest
from microtick import Effect, Signal, flush

shared = Signal(0)
received = []


@pytest.fixture
def effect():
    Effect(lambda: received.append(shared.value))


@pytest.fixture
async def later_effect():
    await asyncio.sleep(0)
    Effect(lambda: received.append(shared.value))
    return "made"


@pytest.mark.parametrize("turn", [1, 2])
def test_the_effects_of_fixtures_end_with_the_test(effect, later_effect, turn):
    flush()
    received.clear()
    shared.value += 1
    flush()
    assert (len(received), later_effect) == (2, "made")


@pytest.mark.parametrize("turn", [1, 2])
async def test_a_task_ends_with_the_test(turn):
    assert "left" not in [task.get_name() for task in asyncio.all_tasks()]
    asyncio.ensure_future(asyncio.Event().wait()).set_name("left")
    await asyncio.sleep(0)


class TestAnAsyncFixtureOfAClass:
    @pytest.fixture
    async def prepared(self):
        self.name = "Ada"

    def test_shares_the_tests_instance(self, prepared):
        assert self.name == "Ada"
