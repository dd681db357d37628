"""A pytest plugin that chooses the quick tier, and shares the suite between two xdist workers.

Each file runs whole on one worker, so that its tests share their page.
"""

import os

import pytest

# The longest files start first, so that both workers end together. The others stay shuffled.
FIRST = (
    "tests/talk/test_deck.py",
    "tests/test_other_browsers.py",
    "tests/talk/test_experiments.py",
    "tests/talk/lab/test_chapter.py",
    "tests/build/test_prerender.py",
    "tests/examples/test_own_tests.py",
    "tests/testing/test_plugin.py",
    "tests/bench/test_benchmarks.py",
    "tests/loader/test_snapshot.py",
    "tests/build/test_dependencies.py",
    "tests/talk/",
    "tests/build/",
    "tests/bench/",
    "tests/testing/",
    "tests/loader/",
    "tests/workers/",
)
# `npm run test:quick`: the graph, the loop, templates, the build's logic and the statistics.
QUICK = """reactive loop/browser_test loop/test_host bridge dom extras/browser_test storage router timing
    workers/browser_test build/test_export build/test_gitignore build/test_top_imports
    build/test_other_systems serve/test_proxy bench/test_reads_rules talk/test_measured
    talk/lab/test_replay talk/lab/test_links testing/test_count_verdicts docs/test_pages test_outside_interfaces""".split()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the quick tier")


def pytest_ignore_collect(collection_path, config):
    if config.option.quick and collection_path.match("*test_*.py"):
        name = collection_path.relative_to(config.rootpath / "tests").as_posix()
        return None if name.startswith(tuple(QUICK)) else True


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
