"""An export replaces only what an export made, and all of it or nothing."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from commands import read, write
from microtick.build.output.export import export
from microtick.build.output.one_file import one_file
from microtick.build.output.site import Site
from microtick.build.problems import Problem
from support import published


def site(text, **files):
    assets = {name.replace("_", "/"): data.encode() for name, data in files.items()}
    return Site(f"<html><body>{text}</body></html>", {"microtick-runtime/boot.js": b""} | assets)


def test_a_second_export_replaces_the_first_and_keeps_foreign_files(tmp_path):
    write(tmp_path, {"CNAME": "mine"})
    export(site("first", old_deep_a="1", shared_b="1"), tmp_path)
    write(tmp_path, {"shared/notes": "mine"})
    export(site("second", new="2"), tmp_path)
    files = read(tmp_path)
    assert b"second" in files["index.html"]
    assert set(files) == {
        *("index.html", published(files, "boot.js"), ".microtick-export.json"),
        *("new", ".nojekyll", "CNAME", "shared/notes"),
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


def on_each_change(monkeypatch, look):
    """Calls `look` with the path, before each write and each removal."""
    for owner, name in ((Path, "write_bytes"), (Path, "unlink"), (os, "replace")):

        def looking(path, *rest, change=getattr(owner, name), **options):  # noqa: B008
            look(path)
            return change(path, *rest, **options)

        monkeypatch.setattr(owner, name, looking)


def test_a_folder_that_was_renamed_only_in_case_is_gone_before_the_new_one(tmp_path, monkeypatch):
    export(site("first", Images_deep_a="1"), tmp_path)
    seen = {}
    on_each_change(monkeypatch, lambda path: seen.update({path.name: os.listdir(tmp_path)}))
    export(site("second", images_deep_a="2"), tmp_path)
    assert {"Images", "images"} & set(seen["a"]) == {"images"}


@pytest.mark.parametrize("out", ["site", "site.html"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_one_export_whole(tmp_path, monkeypatch, out, error):
    first, second = site("first", a="1", b_c="1"), site("second", a="2", d="2")
    whole = []
    for each in (second, first):
        export(each, tmp_path / out)
        whole.append(read(tmp_path))
    for failing in count():

        def fail_once(_, steps=count(), failing=failing):  # noqa: B008
            if next(steps) == failing:
                raise error

        with monkeypatch.context() as patch:
            on_each_change(patch, fail_once)
            try:
                export(second, tmp_path / out)
                break
            except (Problem, KeyboardInterrupt):
                assert read(tmp_path) == whole[1]
    assert (failing > 1, read(tmp_path)) == (True, whole[0])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.parametrize("out", ["site", "site.html"])
def test_after_a_kill_at_any_step_the_next_export_mends_it(tmp_path, monkeypatch, out):
    write(tmp_path, {"site/CNAME": "mine"})
    third = site("third", a="3", e="3")
    export(third, tmp_path / out)
    whole = read(tmp_path)
    for step in count():
        export(site("first", a="1", b_c="1"), tmp_path / out)
        if not (child := os.fork()):
            steps = count()
            on_each_change(monkeypatch, lambda _: next(steps) == step and os._exit(9))  # noqa: B023
            export(site("second", a="2", d="2"), tmp_path / out)
            os._exit(0)
        was_killed = os.waitpid(child, 0)[1]
        export(third, tmp_path / out)
        assert read(tmp_path) == whole
        if not was_killed:
            break
    assert step > 1


def test_two_exports_into_one_folder_take_turns(tmp_path):
    sites = [site(word, **{f"{word}{n}": word for n in range(200)}) for word in ("one", "two")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(export, sites * 3, [tmp_path] * 6))
    files = read(tmp_path)
    word = b"one" if b"<body>one" in files["index.html"] else b"two"
    assert (list(files.values()).count(word), len(files)) == (200, 204)


def test_a_folder_may_become_a_file_and_a_folder_again(tmp_path):
    for files in ({"a_b": "1"}, {"a": "2"}, {"a_b": "3"}):
        export(site("", **files), tmp_path)
    assert read(tmp_path)["a/b"] == b"3"


def test_jekyll_stays_on_for_a_site_that_uses_it(tmp_path):
    write(tmp_path, {"_config.yml": ""})
    export(site("first"), tmp_path)
    assert not (tmp_path / ".nojekyll").exists()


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
    page = one_file(Site(markup, {"microtick-runtime/boot.js": b""} | pictures))
    assert page.count("data:image/png;base64,cG5n") == 1
