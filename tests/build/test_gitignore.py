"""What .gitignore names is not published."""

import random
import subprocess

import pytest
from commands import write
from microtick.build import apps
from microtick.build.archives import unpack
from microtick.build.source.files import read_files
from microtick.loader import PATHS

PATTERNS = r"""a/** !a/*.py *.key !pub/ !*/ [[:digit:]]*.txt !a/keep.csv * !*.py a/**/ a/ /a a/* **/pub
    a/**/x.txt pub/* !pub !a !a/pub/ *.txt !x.txt a/pub/** **/ ?.py [a-m].py !/m.py [open #m.py""".split()
NAMES = "m.py 1.txt s.key a/m.py a/x.txt a/keep.csv a/pub/s.key a/pub/x.txt a/pub/m.py pub/x.txt".split()


def test_it_leaves_out_what_git_does(tmp_path):
    write(tmp_path, {f"app/{name}": "" for name in NAMES})
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    app, rng = tmp_path / "app", random.Random(1)
    for _ in range(150):
        rules = {".gitignore": rng.sample(["*.key", "/app/m.py", "app/a/*", "!x.txt"], 2)}
        rules |= {
            "app/.gitignore": rng.sample(PATTERNS, 3),
            "app/a/.gitignore": rng.sample(PATTERNS, 1),
        }
        write(tmp_path, {name: "\n".join(lines) for name, lines in rules.items()})
        command = ["git", "-C", app, "ls-files", "-o", "--exclude-per-directory=.gitignore"]
        by_git = set(subprocess.check_output(command, text=True).split()) & set(NAMES)
        assert read_files(app, app, [])[0].keys() == by_git, rules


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
