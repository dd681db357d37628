"""An export replaces only what an export made, and all of it or nothing."""

import errno
import json
import os
from itertools import count

import pytest
from commands import read, write
from microtick.build.output.export import export
from microtick.build.output.one_file import one_file
from microtick.build.output.site import Site
from microtick.build.problems import Problem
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


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
def test_line_ends_that_git_has_changed_are_no_edit(tmp_path, line_end):
    export(site("first", lf="a\nb\n", crlf="a\r\nb\r\n", mixed="a\r\nb\n"), tmp_path)
    for name, data in read(tmp_path).items():
        write(tmp_path, {name: data.replace(b"\r\n", b"\n").replace(b"\n", line_end)})
    export(site("second", mixed="c"), tmp_path)
    files = read(tmp_path)
    assert (files["mixed"], {"lf", "crlf"} & files.keys()) == (b"c", set())


A_LF = "87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7"  # of "a\n"


@pytest.mark.parametrize(
    "manifest",
    [
        {"format": 1, "files": {"a": A_LF}},
        {"format": 1, "files": {"a": "0" * 64}, "as_lf": {"a": A_LF}},
    ],
)
def test_a_manifest_of_format_1_is_read(tmp_path, manifest):
    write(tmp_path, {".microtick-export.json": json.dumps(manifest), "a": "a\r\n"})
    export(site("second", a="new"), tmp_path)
    assert read(tmp_path)["a"] == b"new"


def test_a_file_that_was_renamed_only_in_case_is_replaced(tmp_path):
    export(site("first", Logo="1"), tmp_path)
    if not (tmp_path / "logo").exists():
        write(tmp_path, {"logo": "mine"})
        with pytest.raises(Problem, match="logo exists"):
            export(site("second", logo="2"), tmp_path)
        (tmp_path / "logo").unlink()
        os.link(tmp_path / "Logo", tmp_path / "logo")  # one file under both names, as on Windows
    export(site("second", logo="2"), tmp_path)
    files = read(tmp_path)
    assert (files["logo"], "Logo" in files) == (b"2", False)


def on_each_move(monkeypatch, look):
    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (look(*paths), replace(*paths)))


def test_a_folder_that_was_renamed_only_in_case_is_gone_before_the_new_one(tmp_path, monkeypatch):
    export(site("first", Images_deep_a="1"), tmp_path)
    seen = {}
    on_each_move(monkeypatch, lambda _, to: seen.update({to.name: os.listdir(tmp_path)}))
    export(site("second", images_deep_a="2"), tmp_path)
    assert {"Images", "images"} & set(seen["a"]) == {"images"}


@pytest.mark.parametrize("out", ["site", "site.html"])
def test_files_are_made_in_a_folder_with_the_usual_permissions(tmp_path, monkeypatch, out):
    """On Windows, a file keeps the permissions of the folder that it was made in."""
    (tmp_path / "usual").mkdir()
    modes = set()
    on_each_move(monkeypatch, lambda source, _: modes.add(source.parent.stat().st_mode))
    export(site("first"), tmp_path / out)
    assert modes == {(tmp_path / "usual").stat().st_mode}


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
