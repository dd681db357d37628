"""What version 1 of each stored format looks like, as it was released. These must keep opening."""

import hashlib
import json

from commands import read, write
from microtick.build.output.export import export, is_export
from microtick.build.output.site import Site
from microtick.timing import as_text
from microtick_bench import run
from microtick_talk.lab import links
from stage import visit
from support import TESTS

SAMPLES = TESTS / "formats"


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def keys(value, path=""):
    """The path of every key, with each list's members taken together."""
    if isinstance(value, list):
        return {found for member in value for found in keys(member, path)}
    if not isinstance(value, dict):
        return {path}
    return {found for key, member in value.items() for found in keys(member, f"{path}/{key}")}


def test_a_share_link():
    link = "#lab/v1/eNorKMrMK9FQyji8MicnX0mTITk_rzg_J1UvJz9dw1ATALItCsM"
    assert links.decode(link) == ('print("héllo")', "console.log(1)")


def test_drafts(open_talk):
    drafts = {"lab.chosen": "own", "lab.own.python": "print('mine')", "signal.step1": "mine = 1"}
    script = "".join(
        f"localStorage['microtick.draft.{key}'] = {json.dumps(json.dumps({'version': 1, 'text': text}))};"
        for key, text in drafts.items()
    )
    with open_talk("#lab", prepare=lambda page: page.add_init_script(script)) as tab:
        tab.page.wait_for_selector("#lab-python :text('mine')")
        visit(tab.page, "signal/build")
        tab.page.wait_for_selector("#signal .cm-content :text('mine')")


def test_a_tab_s_state_another_tab_s_draft_and_an_edited_link(open_talk):
    script = r"""
        sessionStorage['microtick.talk.lab.chosen'] = '{"version": 1, "value": "own"}';
        localStorage['microtick.displaced.lab.own.python'] = '{"version": 1, "texts": ["other"]}';
        localStorage['microtick.draft.lab.executor.solved'] = '{"version": 1, "text": "yes"}';
        localStorage['microtick.draft.lab.link-1.python'] = '{"version": 1, "text": "edited"}';
        localStorage['microtick.draft.lab.link-1.link'] = '{"version": 1, "text": "LINK"}';
    """.replace("LINK", links.encode("sent", ""))
    with open_talk("#lab", prepare=lambda page: page.add_init_script(script)) as tab:
        tab.page.click("#lab .other-draft")
        tab.page.wait_for_selector("#lab-python :text('other')")
        assert "(solved)" in tab.page.text_content("#lab-puzzle [value=executor]")
        tab.page.select_option("#lab-puzzle", "link-1")
        tab.page.wait_for_selector("#lab-python :text('edited')")


def test_an_exports_manifest_and_marker(tmp_path):
    digest = hashlib.sha256(b"old").hexdigest()
    manifest = {"format": 1, "files": {"index.html": digest, "_microtick/guard.js": digest}}
    marker = '<meta name="generator" content="microtick export, format 1">'
    write(tmp_path / "site", dict.fromkeys(manifest["files"], "old"))
    write(tmp_path, {"site/.microtick-export.json": json.dumps(manifest), "one.html": marker})
    for name in ("site", "one.html"):
        assert is_export(tmp_path / name)
        export(Site("new", {"microtick-runtime/boot.js": b""}), tmp_path / name)
    assert b"old" not in read(tmp_path).values()
    assert marker in (tmp_path / "one.html").read_text()


def test_bench_json(browser):
    released = sample("bench.json")
    assert "times faster than wybthon" in as_text(released)
    assert keys(released) <= keys(run.measure(browser, "burst", 1, tiny=True))


def test_the_claims_export(experiments):
    assert keys(sample("claims.json")) <= keys(experiments.run("claims", quick=True))


def test_a_tab_s_results_guesses_and_positions(open_talk):
    run = {"ms": 12.5, "writes": 3, "longest_gap_ms": 20, "expected_ms": 11, "language": "python"}
    run |= {
        "updates": 777,
        "asked": 777,
        "prop": "textContent",
        "hidden": False,
        "timer_resolution_ms": 0.1,
    }
    values = {"headline.runs": {"batched": run}, "guess.blocking": "3", "position.blocking": 2}
    script = "".join(
        f"sessionStorage['microtick.talk.{name}'] = {json.dumps(json.dumps({'version': 1, 'value': value}))};"
        for name, value in values.items()
    )
    with open_talk(prepare=lambda page: page.add_init_script(script)) as tab:
        assert tab.page.get_attribute("#result-batched", "data-ms") == "12.5"
        picture = visit(tab.page, "headline/blocking")
        assert "That is right." in picture.inner_text()
        assert picture.locator(".scrubber").get_attribute("aria-valuetext").startswith("Step 3 of")
