"""Records the Node and Go run that the talk shows: python -m microtick.cli.reads"""

import argparse
import json
from pathlib import Path

from ..main import _whole_number
from ..packages import PACKAGE
from ..problems import Problem, exit_code
from . import outside

RECORDED = PACKAGE / "talk" / "chapters" / "callbacks" / "recorded.json"


def record(path: Path, reads: int, samples: int) -> None:
    """Writes `path`, unless a variant has no time: the talk needs them all."""
    run = outside.measure(reads, samples)
    for row in run["variants"]:
        if row["status"] != "ok":
            name = f"{row['language']}, {row['style']}, {row['order']}"
            raise Problem(f"nothing was recorded: {name}: {row['status']} ({row['note']})")
    rounded = json.loads(json.dumps(run), parse_float=lambda text: round(float(text), 4))
    path.write_text(json.dumps(rounded, indent=1) + "\n", "utf-8")
    print(f"Wrote {path}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m microtick.cli.reads", description=__doc__)
    parser.add_argument("--reads", type=_whole_number(1, 100_000), default=10_000, metavar="N")
    parser.add_argument("--samples", type=_whole_number(1, 100), default=5, metavar="N")
    parser.add_argument("--out", type=Path, default=RECORDED, metavar="PATH")
    options = parser.parse_args()
    return exit_code(lambda: record(options.out, options.reads, options.samples))


if __name__ == "__main__":
    raise SystemExit(main())
