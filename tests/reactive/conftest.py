import asyncio

import pytest


@pytest.fixture(autouse=True)
def _no_running_loop(request):
    """Playwright leaves its loop running for the whole test run, and a flush would use it."""
    if "browser" in request.fixturenames:
        yield
        return
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(outer)
