"""A pytest plugin that says how the suite is shared between two pytest-xdist workers.

Each file runs whole on one worker, so that its tests share their page.
"""

import os

import pytest

# The longest files start first, so that both workers end together. The others stay shuffled.
FIRST = (
    "tests/talk/test_deck.py",
    "tests/test_other_browsers.py",
    "tests/talk/test_experiments.py",
    "tests/examples/test_own_tests.py",
    "tests/testing/test_plugin.py",
    "tests/bench/test_benchmarks.py",
    "tests/loader/test_snapshot.py",
    "tests/build/test_dependencies.py",
    "tests/workers/",
    "tests/talk/",
    "tests/build/",
    "tests/bench/",
    "tests/testing/",
)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """For a few tests, a second worker costs more than it gains. Under -s it would hide output."""
    whole = config.args_source != config.ArgsSource.ARGS and not config.option.keyword
    return 2 if whole and config.option.capture != "no" and (os.cpu_count() or 1) > 1 else 0


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    def place(item):
        return next((n for n, path in enumerate(FIRST) if item.nodeid.startswith(path)), len(FIRST))

    if hasattr(config, "workerinput"):
        items.sort(key=place)
