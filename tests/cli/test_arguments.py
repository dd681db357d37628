import re

import pytest
from commands import microtick, read, refusal, write
from microtick import __version__
from microtick.cli.main import main


def test_new_overwrites_nothing(app):
    write(app, {"main.py": "mine"})
    before = read(app)
    assert "already has" in refusal(microtick("new", app))
    assert "is a file" in refusal(microtick("new", app / "main.py"))
    assert read(app) == before


def test_a_folder_that_is_no_app_is_told_what_one_is(app):
    assert "microtick new" in refusal(microtick("serve", app / "missing", "--no-open"))
    (app / "main.py").unlink()
    assert "has no main.py" in refusal(microtick("build", app, "--out", app / "dist"))


def leave(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    return stop.value.code, "".join(capsys.readouterr())


@pytest.mark.parametrize("command", ["talk", "new", "serve", "build", "bench"])
def test_every_command_has_help(capsys, command):
    assert re.search(rf"^ +{command} +\w+ \w+", leave(capsys, "--help")[1], re.M)
    code, text = leave(capsys, command, "--help")
    assert code == 0
    assert text.startswith(f"usage: microtick {command}")


def test_version(capsys):
    assert leave(capsys, "--version") == (0, f"microtick {__version__}\n")


@pytest.mark.parametrize("port", ["-1", "65536", "http", ""])
def test_a_bad_port_is_refused(capsys, port):
    code, text = leave(capsys, "serve", f"--port={port}")
    assert code == 2
    assert "from 0 to 65535" in text
