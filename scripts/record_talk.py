"""Records the runs that the talk's figures show at rest: `npm run record`, on a quiet machine."""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import microtick_talk
from microtick.build import apps
from microtick.build.problems import Problem, say
from microtick.cli.command import exit_code
from microtick.serve.server import in_background
from microtick.testing.browser.chromium import chromium
from microtick_bench.reads.host import on_node, record, setup
from microtick_talk import recorded
from playwright.sync_api import Page

FOLDER = microtick_talk.FOLDER / "recorded"
PARTS = ("measurements", "pictures", "node")

_RECORD_PICTURES = """
import json
from microtick_talk.lab.recorder import Replay
from microtick_talk import contents
from microtick_talk.figure import LANGUAGES, PICTURES
from microtick_talk.figure.programs import record

for chapter in contents.CHAPTERS:
    contents.load(chapter).FIGURES
runs = {}
for name, picture in PICTURES.items():
    for language in LANGUAGES:
        await record(picture.program, language)  # the first run is slowed by its imports
        for _ in range(20):
            events = await record(picture.program, language)
            answer = picture.guess.happened(Replay(events).at(-1))
            if picture.by_chance is None or answer == picture.by_chance[0]:
                break
        else:
            raise RuntimeError(f"{name} never gave the answer that the essay describes")
        source = picture.program.source(language)
        runs.setdefault(name, {})[language] = {"source": source, "events": events}
json.dumps(runs)
"""


def _write(path: Path, made: dict[str, Any], result: object) -> None:
    text = json.dumps({"format": recorded.FORMAT, "made": made, "result": result})
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 3))
    path.write_text(json.dumps(rounded, separators=(",", ":")) + "\n", "utf-8")


def _in_page(page: Page, parts: list[str], made: dict[str, Any]) -> None:
    for name, options in recorded.EXPERIMENTS.items() if "measurements" in parts else ():
        say(f"recording {name}")
        experiment = name.removesuffix("-javascript")
        result = page.evaluate("(call) => microtick.run(...call)", [experiment, options])
        _write(FOLDER / f"{name}.json", made, result)
    if "pictures" in parts:
        say("recording the pictures")
        run = "(code) => microtickHost.pyodide.runPythonAsync(code)"
        for name, result in json.loads(page.evaluate(run, _RECORD_PICTURES)).items():
            _write(FOLDER / "pictures" / f"{name}.json", made, result)


def _record(parts: list[str]) -> None:
    if unknown := set(parts) - set(PARTS):
        raise Problem(f"cannot record {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
    if "node" in parts:
        record.record(FOLDER / "node.json", reads=10_000, samples=9)
    with setup.workspace() as folder:
        machine = on_node.facts(folder)["environment"]
    site = apps.build(microtick_talk.FOLDER, prerendering=False)
    with chromium() as browser, in_background(site.all_files()) as server:
        page = browser.new_page()
        page.goto(server.url)
        page.wait_for_selector("html[data-state=ready]")
        made = {
            "date": time.strftime("%Y-%m-%d"),
            "browser": f"Chromium {browser.version.partition('.')[0]}",
            "processor": machine["processor"],
            "cores": machine["cores"],
        }
        _in_page(page, parts, made)
    say("done. The essay describes these runs, so read it again, and run `npm test`.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="npm run record --", description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=f"of {', '.join(PARTS)}")
    raise SystemExit(exit_code(lambda: _record(parser.parse_args().parts)))
