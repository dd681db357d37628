"""Which imports the build lets into the snapshot."""

import subprocess

import pytest
from microtick.build import dependencies
from microtick.build.archives import pack
from microtick.build.snapshot import imports_to_save
from support import under_node


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("from time import monotonic\nstart = monotonic()", "it reads the clock"),
        (
            "import time, json.tool\n[day] = map(time.strftime, ['%F'])\nimport colorsys",
            "it reads the clock, in p1",
        ),
        ("import uuid\nvisit = uuid.uuid4()", "it draws random numbers"),
        ("import random\nbase = random.Random().randint(1, 9)", "it draws random numbers, in p3"),
        ("from os import nothing", "it raises ImportError(\"cannot import name 'nothing'"),
        ("import random\nrandom.seed(1)", "it draws random numbers"),
        (
            "import asyncio\nasyncio.get_event_loop().call_later(9, print)",
            "it schedules a callback",
        ),
        ("from pyodide.ffi import to_js\nkept = to_js([])", "it keeps a JavaScript object"),
        ("file = open(__file__)", "it keeps a file open"),
        ("open('/tmp/note', 'w').close()", "it writes a file"),
        ("import os\nos.path.exists('settings.ini')", "it looks for the app's settings.ini"),
    ],
)
def test_an_import_that_a_snapshot_would_get_wrong_is_left_out(source, reason, capsys, request):
    name = f"p{request.node.callspec.indices['source']}"
    python = {"main.py": f"import {name}".encode(), "settings.ini": b""}
    assert imports_to_save(python, pack({f"{name}.py": source.encode()})) == []
    said = capsys.readouterr().err
    assert f"{name} is imported anew on every visit. As it is imported, {reason}" in said


def test_a_preloaded_module_is_tried_too(capsys):
    own = {"good.py": b"", "dated.py": b"import datetime\nday = datetime.datetime.utcnow()"}
    saved = imports_to_save(own | {"main.py": b""}, None, ["good", "dated"], pack(own))
    assert saved == ["import good"]
    assert "dated is imported anew on every visit" in capsys.readouterr().err


def test_a_trial_whose_node_was_killed_is_tried_again(monkeypatch, capsys, tmp_path):
    python, installed = {"main.py": b"import fine"}, pack({"fine.py": f"# {tmp_path}".encode()})
    run = subprocess.run

    def killed(command, **options):
        return run([command[0], "-e", "process.kill(process.pid, 'SIGKILL')"], **options)

    assert imports_to_save({"main.py": b""}, installed) == []  # which fills the cache for Node
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", killed)
        assert imports_to_save(python, installed) == []
    assert "the trial of fine did not come to its end" in capsys.readouterr().err
    assert imports_to_save(python, installed) == ["import fine"]


EXEMPT = """
import js, site, zipfile
async def main():
    zipfile.ZipFile("/job/dependencies.zip").extractall(site.getsitepackages()[0])
    __import__("importlib").invalidate_caches()
    __import__("os").mkdir("/app")
    from microtick.startup import snapshot
    js.eval("Date.now = () => Date.UTC(2030, 1, 1, 12)")
    snapshot.import_ahead(["import sympy, dateutil.parser, multiprocessing"])
    import sympy, dateutil.parser, multiprocessing
    before = sympy.Dummy().dummy_index
    js.eval("Date.now = () => Date.UTC(2030, 6, 7, 12)")
    snapshot.after_restore()
    print(sympy.Dummy().dummy_index - before != 1, f"{dateutil.parser.parse('10:00'):%F}")
    try:
        multiprocessing.Process().start()
    except (OSError, ImportError):
        print("no process")
"""


def test_the_modules_that_the_trial_exempts_are_right_on_a_later_visit(tmp_path):
    """logging and numpy are in tests/loader/test_saved_dependencies.py."""
    listed = 'project.dependencies = ["sympy==1.14.0", "python-dateutil==4.0.0"]'
    (tmp_path / "dependencies.zip").write_bytes(dependencies.install(tmp_path, listed))
    done = under_node(EXEMPT, tmp_path)
    assert done.stdout.splitlines() == ["True 2030-07-07", "no process"], done.stderr
