"""Which samples count, and how rows are compared. No browser and no Node."""

import pytest
from microtick_bench.reads.host import native, open_files
from microtick_bench.reads.host.setup import FILE, Setup
from microtick_bench.reads.host.tables import tables
from microtick_bench.reads.rules import TEXT, Variant


def reader(calls=None, **changes):
    async def read(reads):
        if calls is not None:
            calls.append(reads)
        return {"ms": 10.0, "checked": reads, "max_in_flight": 1, "failure": ""} | changes

    return read


def variant(style="callback", order="sequential", language="javascript", reads=1000):
    return Variant("node", language, style, order, reads)


@pytest.fixture
def setup(tmp_path):
    (tmp_path / FILE).write_text(TEXT)
    return Setup(tmp_path, reads=20, samples=2)


def test_a_reader_is_warmed_up_and_then_sampled(setup):
    calls = []
    (row,) = setup.compare("test", {variant(): reader(calls)}, 1)
    assert calls == [100, 1000, 1000]
    assert (row["status"], row["median_ms"], row["samples_ms"]) == ("ok", 10, [10, 10])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"checked": 7}, "the clock stopped when 7 of 100 reads"),
        ({"max_in_flight": 2}, "not sequential: 2 reads"),
        ({"failure": "ENOENT"}, "ENOENT"),
    ],
)
def test_an_unsound_sample_fails_its_variant_and_no_other(setup, changes, cause):
    calls = []
    readers = {variant(): reader(calls, **changes), variant("await"): reader()}
    bad, good = setup.compare("test", readers, 1)
    assert (bad["status"], bad["median_ms"], bad["samples_ms"]) == ("failed", None, [])
    assert cause in bad["note"]
    assert len(calls) == 1
    assert good["status"] == "ok"


@pytest.mark.parametrize(("hurried", "samples"), [(True, 2), (False, 5)])
def test_only_a_default_run_gives_up_samples_to_end_in_time(tmp_path, hurried, samples):
    setup = Setup(tmp_path, 1000, 5, hurried)
    (row,) = setup.compare("test", {variant(): reader()}, 0.25)  # a round is expected to take 0.1 s
    assert len(row["samples_ms"]) == samples


def test_a_ratio_compares_only_like_with_like(setup):
    readers = {
        variant(): reader(),
        variant("await"): reader(ms=30.0),
        variant("await", order="parallel"): reader(),
        variant("await", language="python"): reader(),
        variant("promise", reads=500): reader(),
        variant("same-read-await"): reader(),
    }
    printed = tables(setup.compare("test", readers, 1), {})
    notes = {row["name"]: row["note"] for table in printed for row in table["rows"]}
    assert len(notes) == 6
    compared = {name: note for name, note in notes.items() if "callbacks" in note}
    assert compared == {"javascript, sequential, await": "1 in flight; 3.00 x callbacks"}


def test_without_go_its_rows_say_that_it_was_not_run(setup, monkeypatch):
    monkeypatch.setenv("PATH", str(setup.folder))
    rows, version = native.measure(setup)
    assert version is None
    assert [(row["language"], row["status"]) for row in rows] == [
        ("python", "ok"),
        ("go", "not run"),
        ("go", "not run"),
    ]
    assert tables(rows, {})[0]["rows"][1]["note"] == "not run: go is not on PATH"


def test_go_and_python_refuse_a_trailing_newline(setup):
    (setup.folder / FILE).write_text(f"{TEXT}\n")
    ran = [row for row in native.measure(setup)[0] if row["status"] != "not run"]
    assert ran
    for row in ran:
        assert row["status"] == "failed"
        assert "Hello, world\\n" in row["note"]


def test_running_out_of_files_names_the_limit(setup):
    rows = setup.compare("test", {variant(): reader(failure="EMFILE: too many open files")}, 1)
    open_files.explain(rows, 256, None)
    assert "EMFILE" in rows[0]["note"]
    assert "(ulimit -n) is 256" in rows[0]["note"]


@pytest.mark.parametrize("cap_for", [open_files.cap_for_node, open_files.cap_for_browser])
def test_reads_are_capped_only_where_the_limit_is_low(cap_for):
    assert cap_for(None, 10_000) is cap_for(20_000, 10_000) is None
    assert 1 < cap_for(1024, 10_000) < 1024
    assert cap_for(10, 10_000) == 1
