"""Records the Node and Go run that the talk shows: python -m microtick.cli.reads"""

import argparse
from pathlib import Path

import microtick_talk
from microtick_bench.reads.host.record import record

from .command import exit_code, whole_number

RECORDED = microtick_talk.FOLDER / "recorded" / "node.json"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m microtick.cli.reads", description=__doc__)
    parser.add_argument("--reads", type=whole_number(1, 100_000), default=10_000, metavar="N")
    parser.add_argument("--samples", type=whole_number(1, 100), default=5, metavar="N")
    parser.add_argument("--out", type=Path, default=RECORDED, metavar="PATH")
    options = parser.parse_args()

    def run() -> None:
        record(options.out, options.reads, options.samples)
        print(f"Wrote {options.out}")

    return exit_code(run)


if __name__ == "__main__":
    raise SystemExit(main())
