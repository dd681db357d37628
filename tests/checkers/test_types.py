"""mypy and Pyright on a new app, with its own settings, and with sample.py in it."""

import ast
import importlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from commands import microtick, write
from microtick.build import apps
from microtick.build.runtime import toolchain
from microtick.build.source.files import read_files
from support import ROOT

SAMPLE = (Path(__file__).parent / "sample.py").read_text("utf-8")


@pytest.fixture(scope="module")
def new_app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("types") / "mon café"
    assert microtick("new", folder).returncode == 0
    write(folder, {"sample.py": SAMPLE})
    return folder


def test_both_checkers_accept_the_starter_and_the_sample(new_app):
    def output(command):
        return subprocess.run(command, cwd=new_app, capture_output=True, encoding="utf-8").stdout

    script = ROOT / "node_modules" / "pyright" / "index.js"
    commands = (
        [sys.executable, "-m", "mypy", "."],
        [toolchain.node(), script, "--pythonpath", sys.executable, "--stats"],
    )
    with ThreadPoolExecutor() as pool:
        mypy, pyright = pool.map(output, commands)
    assert mypy == "Success: no issues found in 4 source files\n", mypy
    assert "0 errors, 0 warnings" in pyright, pyright
    assert "Found 4 source files" in pyright


@pytest.mark.parametrize("module", ["", ".router", ".loop", ".testing", ".workers"])
def test_the_sample_uses_each_public_name(module):
    # The host's Python may know no t-string.
    nodes = ast.walk(ast.parse(SAMPLE.replace('(t"', '(f"')))
    used = {ast.unparse(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}
    prefix = f"{module[1:]}." if module else ""
    names = importlib.import_module(f"microtick{module}").__all__
    assert [name for name in names if prefix + name not in used] == []


def test_no_build_takes_the_stubs(new_app):
    assert (new_app / ".typings" / "pyodide").is_dir()
    assert sorted(read_files(new_app, new_app, [])[0]) == [
        *("index.html", "main.py", "sample.py", "style.css")
    ]


def test_an_app_is_made_offline_and_is_told_how_to_get_the_types(tmp_path):
    offline = {"MICROTICK_CACHE": tmp_path / "cache", "PIP_NO_INDEX": 1, "PIP_FIND_LINKS": tmp_path}
    done = microtick("new", tmp_path / "app", **offline)
    assert (done.returncode, "pip install --target .typings" in done.stderr) == (0, True)
    apps.check(tmp_path / "app")
    assert [file.name for file in (tmp_path / "app" / ".typings").iterdir()] == ["js.pyi"]
