"""scripts/run.cjs, in a copy of the checkout that has nothing set up."""

import os
import shutil
import subprocess
import sys

import pytest
from commands import refusal
from microtick.build.runtime import toolchain
from support import ROOT


@pytest.fixture
def start(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")

    def start(*flags, **env):
        command = [toolchain.node(), *flags, tmp_path / "scripts" / "run.cjs", "start"]
        env = os.environ | {"PATH": str(tmp_path), "MICROTICK_PYTHON": ""} | env
        line = refusal(subprocess.run(command, capture_output=True, text=True, env=env, timeout=60))
        assert not (tmp_path / ".venv").exists()
        return line

    return start


def test_no_python(start):
    assert "Python 3.11 or newer is needed, and none was found" in start()


def test_a_setting_that_names_no_python(start):
    assert "MICROTICK_PYTHON is nowhere, which does not run" in start(MICROTICK_PYTHON="nowhere")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_an_old_python(start, tmp_path):
    (tmp_path / "python3").write_text("#!/bin/sh\necho 3.9\n")
    (tmp_path / "python3").chmod(0o755)
    assert "Python 3.11 or newer is needed, and python3 is 3.9" in start()


def test_an_old_node(start, tmp_path):
    old = tmp_path / "old.cjs"
    old.write_text('Object.defineProperty(process.versions, "node", { value: "18.19.0" });')
    assert "Node 20 or newer is needed, and this is 18.19.0" in start("--require", old)
