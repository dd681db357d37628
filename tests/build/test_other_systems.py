"""What Windows, macOS, IIS and a browser's download folder ask of a build."""

import shutil
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from commands import write
from microtick.build import apps
from microtick.build.dependencies import listed
from microtick.build.dependencies.addresses import local_path
from microtick.build.problems import Problem
from microtick.build.runtime import pyodide, toolchain
from microtick.build.source.files import files_in


def test_python_runs_from_a_checkout_with_any_name(tmp_path, monkeypatch):
    pyodide.standard_library()
    modules = tmp_path / "microtick (1) #2 50% é" / "node_modules"
    shutil.copytree(toolchain.node_modules() / "pyodide", modules / "pyodide")
    monkeypatch.setattr(toolchain, "node_modules", lambda: modules)
    write(modules, {"script.py": "async def main(): print(6 * 7)"})
    command = pyodide.pyodide_command(modules / "script.py", modules, [])
    assert toolchain.run(command, "Python did not run") == "42\n"


def test_what_the_system_leaves_in_a_folder_is_not_the_apps(tmp_path):
    left = ["Thumbs.db", "a/thumbs.db", "Desktop.ini", "a/~$book.xlsx", "__MACOSX/a.csv", "._a.csv"]
    own = ["my thumbs.db", "a/icon", "a/book.xlsx"]
    write(tmp_path, dict.fromkeys(left + own, ""))
    assert set(files_in(tmp_path)) == set(own)


def test_a_unc_path_keeps_its_server(tmp_path):
    wheel = PureWindowsPath(r"\\server\my share\shapes-1.0-py3-none-any.whl")
    url = "file://server/my%20share/shapes-1.0-py3-none-any.whl"
    assert PureWindowsPath(str(local_path(url))) == wheel
    assert local_path(tmp_path.as_uri().replace("//", "//localhost", 1)) == tmp_path
    with pytest.raises(Problem, match=r"there is no file ..server.my share.shapes"):
        listed.requirements(tmp_path, f'project.dependencies = ["shapes @ {url}"]')


def test_the_runtime_has_only_suffixes_that_iis_serves_by_default(app):
    site = apps.build(app)
    names = site.all_files() | site.files_to_embed()
    suffixes = {PurePosixPath(name).suffix for name in names}
    assert suffixes == {".html", ".css", ".js", ".json", ".bin"}
