"""What .gitignore names is not published."""

import subprocess

import pytest
from commands import write
from microtick.build import apps
from microtick.build.archives import unpack
from microtick.build.source.files import read_files
from microtick.loader import PATHS

RULES = {
    ".gitignore": "*.log\n/app/keys.json\nbuilt/\n!built/back.txt\n[unclosed\n\\\n",
    "app/.gitignore": "# note\n!kept.log\n/local.py\ndata/*\n!data/public.csv\n",
    "app/sub/.gitignore": "*\n!.gitignore\n!a.txt\n",
}
NAMES = """a.log kept.log keys.json deep/keys.json built/back.txt local.py deep/local.py
    data/private.csv data/public.csv sub/a.txt sub/b.txt""".split()


def test_it_leaves_out_what_git_does(tmp_path):
    write(tmp_path, RULES | {f"app/{name}": "" for name in NAMES})
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    command = [
        "git",
        "-C",
        tmp_path / "app",
        "ls-files",
        "-o",
        "--exclude-per-directory=.gitignore",
    ]
    by_git = subprocess.check_output(command, text=True).split()
    files, ignored = read_files(tmp_path / "app", tmp_path / "app", [])
    assert sorted(files) == [name for name in by_git if ".gitignore" not in name]
    assert len(ignored) == 6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_build_says_what_it_left_out_and_include_brings_it_back(app, capsys, encoding):
    write(app, {".gitignore": "keys.json\r\ngenerated/\r\n".encode(encoding)})
    write(app, dict.fromkeys(["keys.json", "generated/a.json", "generated/b.txt"], "SECRET"))
    write(app, {"microtick-traces/a.json": "SECRET", "generated/a.json": "{}"})
    write(app, {"pyproject.toml": 'tool.microtick.include = ["generated/*.json"]'})
    apps.say_once.cache_clear()
    site = apps.build(app)
    assert "generated/a.json" in site.files.keys() & unpack(site.files[PATHS["app"]]).keys()
    assert [name for name, data in site.files.items() if data.endswith(b"SECRET")] == []
    assert b"SECRET" not in site.files[PATHS["app"]]
    said = "left out, since .gitignore names them: generated/b.txt, keys.json. To publish one, list"
    assert said in capsys.readouterr().err


def test_an_app_in_a_folder_that_is_ignored_follows_only_its_own_rules(tmp_path):
    write(
        tmp_path,
        {".git/HEAD": "", ".gitignore": "*", "app/.gitignore": "b", "app/a": "", "app/b": ""},
    )
    assert read_files(tmp_path / "app", tmp_path / "app", []) == ({"a": b""}, ["b"])
