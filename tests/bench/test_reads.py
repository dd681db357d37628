"""The benchmark on its real hosts, at a small size."""

import json
import os
import shutil
import signal
import subprocess
import sys
from itertools import product

import pytest
from microtick.timing import as_text
from microtick_bench.reads.benchmark import measure
from microtick_bench.reads.host import on_node
from microtick_bench.reads.host.setup import FILE, Setup, workspace
from microtick_bench.reads.rules import ORDERS, STYLES
from microtick_talk import FOLDER

READS = 12
RECORDED = FOLDER / "recorded" / "node.json"
_RECORD = """import pathlib, sys
from microtick.cli.command import exit_code
from microtick_bench.reads.host.record import record
sys.exit(exit_code(lambda: record(pathlib.Path(sys.argv[1]), int(sys.argv[2]), samples=1)))"""
RECORD = [sys.executable, "-c", _RECORD]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs ulimit and process groups")


@pytest.fixture(scope="module")
def report(browser):
    return json.loads(json.dumps(measure(browser, reads=READS, samples=1)))


def keys(variants):
    return [(row["host"], row["language"], row["style"], row["order"]) for row in variants]


def test_every_variant_and_control_runs_once(report):
    styles = [prefix + style for prefix in ("", "same-read-", "no-io-") for style in STYLES]
    wanted = {
        *product(("browser", "node"), ("python", "javascript"), styles, ORDERS),
        *product(("browser", "node"), ["python"], ["same-read-asyncio"], ORDERS),
        *(("node", "javascript", f"pool-{n}-await", "parallel") for n in (1, 2, 4, 16)),
        ("node", "javascript", "readFileSync", "sequential"),
        ("native", "python", "plain-loop", "sequential"),
        ("native", "go", "plain-loop", "sequential"),
    }
    found = keys(report["variants"])
    assert wanted <= set(found)
    assert len(found) == len(set(found))
    assert report["environment"]["browser_file"] == "opfs"


def test_sequential_means_one_in_flight_and_parallel_means_all(report):
    for row in report["variants"]:
        if row["language"] == "go" and not shutil.which("go"):
            assert row["status"] == "not run"
            continue
        assert (row["status"], row["reads"], len(row["samples_ms"])) == ("ok", READS, 1), row
        if row["style"] == "goroutines":  # Go's scheduler decides
            assert 1 <= row["max_in_flight"] <= READS
        else:
            assert row["max_in_flight"] == (1 if row["order"] == "sequential" else READS), row
    assert [goal["met"] for goal in report["targets"]] == [True]


def test_the_order_of_nodes_queues_is_recorded(report):
    assert report["queue_order"] == {
        "callback": ["process.nextTick", "promise", "setImmediate", "setTimeout"],
        "promise": ["promise", "process.nextTick", "setImmediate", "setTimeout"],
    }


def test_the_tables_have_a_line_for_each_variant(report):
    timed = [row for row in report["variants"] if row["status"] == "ok"]
    assert as_text(report).count(" in flight") == len(timed)


def test_the_recording_has_every_variant_that_runs_outside_the_browser(report):
    def portable(variants):
        return {key for key in keys(variants) if key[0] != "browser" and "core" not in key[2]}

    recorded = json.loads(RECORDED.read_bytes())
    assert portable(recorded["variants"]) == portable(report["variants"])
    assert {row["status"] for row in recorded["variants"]} == {"ok"}


def test_a_missing_file_fails_each_variant_on_node_with_the_cause():
    with workspace() as folder:
        (folder / FILE).unlink()
        rows = on_node.both_languages(Setup(folder, READS, 1))["variants"]
    reading = [row for row in rows if not row["style"].startswith("no-io")]
    assert len(reading) == 27
    for row in reading:
        assert (row["status"], row["median_ms"]) == ("failed", None), row
        assert "ENOENT" in row["note"], row


@posix_only
@pytest.mark.skipif(not shutil.which("go"), reason="a recording needs Go")
def test_a_low_limit_on_open_files_becomes_a_stated_cap(tmp_path):
    out = tmp_path / "run.json"
    limited = ["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh", *RECORD]
    options = [out, "150"]
    done = subprocess.run([*limited, *options], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    assert "(ulimit -n) is 128" in done.stderr
    run = json.loads(out.read_bytes())
    assert run["environment"]["in_flight_cap"] == 64
    capped = [row for row in run["variants"] if row["style"] in STYLES and row["note"]]
    assert [(row["order"], row["max_in_flight"]) for row in capped] == [("parallel", 64)] * 6


@posix_only
def test_ctrl_c_leaves_no_files_and_no_node(tmp_path):
    with subprocess.Popen(
        [*RECORD, tmp_path / "run.json", "10000"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as command:
        assert any("reads, Node" in line for line in command.stderr)
        assert len(list(tmp_path.glob(f"microtick-reads-*/{FILE}"))) == 1
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == 130
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.killpg(command.pid, 0)
