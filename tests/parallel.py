"""A pytest plugin that chooses the quick tier, and shares the suite between two xdist workers.

Each file runs whole on one worker, so that its tests share their page. A test that is marked
`alone` has bounds that hold only on a quiet machine. It runs last, when the other worker has ended.
Keep such tests in one file, since two files could go to different workers.
"""

import os
from pathlib import Path

import pytest
from filelock import FileLock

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
    "tests/talk/",
    "tests/build/",
    "tests/bench/",
    "tests/testing/",
)
# `npm run test:quick`: the graph, the loop, templates, the build's logic and the statistics.
QUICK = """reactive loop/browser_test loop/test_host bridge dom extras/browser_test storage router timing
    workers/browser_test build/test_export build/test_gitignore build/test_top_imports
    build/test_other_systems serve/test_proxy bench/test_reads_rules talk/test_measured
    talk/lab/test_replay talk/lab/test_links docs/test_pages test_outside_interfaces""".split()
_BUSY = pytest.StashKey[FileLock]()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the quick tier")


def pytest_ignore_collect(collection_path, config):
    if config.option.quick and collection_path.is_file():
        name = collection_path.relative_to(config.rootpath / "tests").as_posix()
        return None if name.startswith(tuple(QUICK)) else True


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """For a few tests, a second worker costs more than it gains. Under -s it would hide output."""
    whole = config.args_source != config.ArgsSource.ARGS and not config.option.keyword
    return 2 if whole and config.option.capture != "no" and (os.cpu_count() or 1) > 1 else 0


def pytest_configure(config):
    config.addinivalue_line("markers", "alone: runs while no other test does")
    if hasattr(config, "workerinput"):
        own = Path(config.option.basetemp)  # beside those of the other workers
        config.stash[_BUSY] = FileLock(own.with_suffix(".busy"))
        config.stash[_BUSY].acquire()


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    if busy := session.config.stash.get(_BUSY, None):
        busy.release()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    def place(item):
        if item.get_closest_marker("alone"):
            return len(FIRST) + 1
        return next((n for n, path in enumerate(FIRST) if item.nodeid.startswith(path)), len(FIRST))

    if _BUSY in config.stash:
        items.sort(key=place)


@pytest.hookimpl(wrapper=True, tryfirst=True)  # so the wait is no part of the test's time limit
def pytest_runtest_protocol(item):
    if item.get_closest_marker("alone") and (busy := item.config.stash.get(_BUSY, None)):
        busy.release()
        for other in Path(busy.lock_file).parent.glob("*.busy"):
            with FileLock(other):
                pass
    return (yield)
