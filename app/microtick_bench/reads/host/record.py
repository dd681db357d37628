"""Records the run on Node and Go that the talk shows."""

import json
from pathlib import Path

from microtick.build.problems import Problem

from . import outside_browser


def record(path: Path, reads: int, samples: int) -> None:
    """Writes `path`, unless a variant has no time: the talk needs them all."""
    run = outside_browser.measure(reads, samples, main_samples=9 * samples)
    for row in run["variants"]:
        if row["status"] != "ok":
            name = f"{row['language']}, {row['style']}, {row['order']}"
            raise Problem(f"nothing was recorded: {name}: {row['status']} ({row['note']})")
    rounded = json.loads(json.dumps(run), parse_float=lambda text: round(float(text), 4))
    path.write_text(json.dumps(rounded, indent=1) + "\n", "utf-8")
