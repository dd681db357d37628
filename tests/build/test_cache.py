import os
import shutil
import subprocess
import sys
import time

import pytest
from commands import plain_server
from microtick.build import cache
from microtick.build.problems import Problem
from microtick.build.runtime import toolchain
from support import ROOT

# Fills an entry, and stops half-way until it is told to go on.
FILL = """
import sys
from microtick.build.cache import entry

def make(folder):
    (folder / "first").write_text("1")
    print("making", flush=True)
    sys.stdin.readline()
    (folder / "second").write_text("2")

print(*sorted(file.name for file in entry("test", [], "filling", make).glob("[!.]*")))
"""


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("MICROTICK_CACHE", str(tmp_path / "my caché"))
    return tmp_path / "my caché"


def fill():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", FILL], text=True, **pipes)


def filled():
    return fill().communicate("\n", timeout=60)


def test_an_entry_is_made_once():
    assert filled() == ("making\nfirst second\n", "microtick: filling (once)\n")
    assert filled() == ("first second\n", "")


def test_a_run_that_was_killed_leaves_nothing_in_the_way(root):
    with fill() as killed:
        assert killed.stdout.readline() == "making\n"
        killed.kill()
    assert filled()[0] == "making\nfirst second\n"
    assert not list(root.glob("*.partial"))


def test_a_second_run_waits_for_the_first_and_uses_its_work():
    with fill() as first:
        assert first.stdout.readline() == "making\n"
        with fill() as second:
            assert "waiting for another microtick" in second.stderr.readline()
            assert first.communicate("\n")[0] == "first second\n"
            assert second.communicate("\n")[0] == "first second\n"


@pytest.mark.parametrize("name", ["second", ".checksums.json"])
@pytest.mark.parametrize("damage", [os.unlink, lambda file: file.write_text("3")])
def test_a_damaged_entry_is_made_again(root, name, damage):
    filled()
    damage(next(root.glob(f"test-*/{name}")))
    output, said = filled()
    assert output == "making\nfirst second\n"
    assert "damaged" in said


def entry(key):
    return cache.entry("test", [key], "filling", lambda folder: (folder / "file").touch())


def test_the_cache_may_be_deleted_while_a_command_runs(root):
    entry(b"")
    shutil.rmtree(root)
    assert (entry(b"") / "file").exists()


def test_old_entries_go_and_recent_ones_stay(root):
    made = [entry(bytes([i])) for i in range(10)]
    for age, folder in enumerate(made[2:], 2):
        os.utime(folder, (time.time() - age * 3600,) * 2)
    entry(b"new")
    assert [folder.exists() for folder in made] == [True] * 5 + [False] * 5


def test_a_cache_that_cannot_be_written_names_the_setting(root):
    root.write_text("a file")
    with pytest.raises(Problem, match="MICROTICK_CACHE"):
        entry(b"")


@pytest.fixture
def outside_the_checkout(tmp_path, monkeypatch):
    for name in ("package.json", "package-lock.json"):
        shutil.copy(ROOT / name, tmp_path)
    monkeypatch.setattr(toolchain, "PROJECT", tmp_path)
    return toolchain.node_modules.__wrapped__


def test_no_npm_gets_one_line(outside_the_checkout, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Problem, match=r"^npm is not on PATH\. Install Node 20[^\n]*$"):
        outside_the_checkout()


def test_no_registry_gets_one_line_and_leaves_no_entry(outside_the_checkout, monkeypatch, root):
    monkeypatch.setenv("npm_config_cache", str(root.with_name("npm")))
    with plain_server(root.with_name("empty")) as url:
        monkeypatch.setenv("npm_config_registry", url)
        with pytest.raises(Problem, match=r"^npm could not fetch .* needs the network[^\n]*$"):
            outside_the_checkout()
    assert not list(root.glob("npm-*"))
