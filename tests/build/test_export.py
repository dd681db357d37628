"""An export replaces only what an export made, and all of it or nothing."""

import errno
import os
from itertools import count

import pytest
from commands import read, write
from microtick.build.export import export
from microtick.build.one_file import one_file
from microtick.build.problems import Problem
from microtick.build.site import Site
from support import published


def site(text, **files):
    assets = {name.replace("_", "/"): data.encode() for name, data in files.items()}
    return Site(f"<html><body>{text}</body></html>", {"_microtick/boot.js": b""} | assets)


def test_a_second_export_replaces_the_first_and_keeps_foreign_files(tmp_path):
    write(tmp_path, {"CNAME": "mine"})
    export(site("first", old_deep_a="1", shared_b="1"), tmp_path)
    write(tmp_path, {"shared/notes": "mine"})
    export(site("second", new="2"), tmp_path)
    files = read(tmp_path)
    assert b"second" in files["index.html"]
    assert set(files) == {
        *("index.html", published(files, "boot.js"), ".microtick-export.json"),
        *("new", "CNAME", "shared/notes"),
    }
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("out", ["", "index.html", "notes", "notes/site", "folder.html"])
def test_foreign_files_are_never_overwritten(tmp_path, out):
    write(tmp_path, {"index.html": "mine", "notes": "mine", "folder.html/a": "mine"})
    before = read(tmp_path)
    with pytest.raises(Problem, match=out or "index.html"):
        export(site("new"), tmp_path / out)
    assert read(tmp_path) == before


def test_a_file_that_was_edited_since_the_export_is_foreign(tmp_path):
    export(site("first", style="1"), tmp_path)
    write(tmp_path, {"style": "edited"})
    before = read(tmp_path)
    with pytest.raises(Problem, match="style exists"):
        export(site("second", style="2"), tmp_path)
    assert read(tmp_path) == before


@pytest.mark.parametrize("out", ["site", "site.html"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_the_earlier_export_whole(tmp_path, monkeypatch, out, error):
    export(site("first", a="1", b_c="1"), tmp_path / out)
    before, replace = read(tmp_path), os.replace
    for failing in count():

        def fail_once(source, destination, steps=count(), failing=failing):  # noqa: B008
            if next(steps) == failing:
                raise error
            replace(source, destination)

        monkeypatch.setattr(os, "replace", fail_once)
        try:
            export(site("second", a="2", d="2"), tmp_path / out)
            break
        except (Problem, KeyboardInterrupt):
            assert read(tmp_path) == before
    assert failing > 0
    assert any(b"second" in data for data in read(tmp_path).values())


@pytest.mark.parametrize(
    "markup",
    [
        "<img src=a.png>",
        "<IMG alt='' SRC = './a.png?v=2'>",
        '<img src="/l\'été%20(1).png">',
        '<img srcset="missing.png 1x,a.png 2x">',
        "<p style='background: url( a.png )'>",
        """<style>p { background: url("l'été (1).png") }</style>""",
    ],
)
def test_one_file_inlines_what_the_page_loads_by_itself(markup):
    pictures = dict.fromkeys(["a.png", "l'été (1).png"], b"png")
    page = one_file(Site(markup, {"_microtick/boot.js": b""} | pictures))
    assert page.count("data:image/png;base64,cG5n") == 1
