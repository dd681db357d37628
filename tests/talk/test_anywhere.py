"""The talk away from its own server, and in another browser."""

import json
import shutil
import subprocess

import pytest
from microtick.build import packages
from microtick.build.export import export
from microtick.serve.server import in_background
from support import TESTS, Tab, talk_site


@pytest.fixture(scope="module")
def one_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("USB stick é") / "talk.html"
    export(talk_site(), path)
    return path


def test_one_file_runs_every_experiment_with_no_network(browser, one_file):
    assert one_file.stat().st_size < 13_000_000
    with Tab(browser, one_file.as_uri() + "#signal", offline=True) as tab:
        tab.page.wait_for_selector("#signal .cm-content")
        assert set(tab.run("preflight")["problems"].values()) == {None}
        assert {url.split(":")[0] for url in tab.requests} <= {"file", "blob", "data"}
        assert tab.take_errors() == []


def test_a_folder_runs_from_a_sub_path_and_says_that_its_timer_is_coarse(browser):
    files = {f"some/where/{name}": data for name, data in talk_site().all_files().items()}
    with in_background(files, {}) as server, Tab(browser, f"{server.url}some/where/") as tab:
        assert tab.run("headline", updates=100)["blocking"]["writes"] == 300
        assert "coarse" in tab.page.inner_text("#headline")
        assert tab.run("lab", code="print(1)")["output"] == ["1"]


def test_firefox_runs_the_headline_the_loops_and_the_lab(one_file):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if firefox is None:
        pytest.skip("Firefox is not installed")
    command = [packages.node(), TESTS / "fixtures" / "firefox.mjs", firefox, one_file.as_uri()]
    seen = json.loads(subprocess.run(command, stdout=subprocess.PIPE, timeout=200).stdout)
    assert [seen["headline"][mode]["writes"] for mode in ("blocking", "batched")] == [30_000, 3]
    frozen = {kind: run["frames_during"] == 0 for kind, run in seen["loops"]["loops"].items()}
    assert [frozen[kind] for kind in ("busy", "timer", "promise")] == [True, False, True]
    assert seen["lab"]["error"] is None
    assert len(seen["lab"]["output"]) > 1
