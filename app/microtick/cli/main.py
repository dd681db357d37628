"""The command line."""

import argparse
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import microtick_talk
from microtick_bench.run import BENCHMARKS

from .. import __version__
from ..build import apps, new_app
from ..build.output.export import export
from ..build.output.site import EMBED_SCRIPT, Site
from ..serve.live_app import LiveApp
from ..serve.server import APP_HEADERS
from .benchmarks import run_and_print
from .command import exit_code, whole_number
from .serving import add_serving_options, serve_until_stopped

_OUTPUT = "one file that opens by double-click if PATH ends in .html, else a folder for a server"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="microtick",
        description="Signals for Python in the browser, and a live talk on the event loop.",
        epilog="Downloads are kept in your cache folder, or in MICROTICK_CACHE if that is set.",
    )
    parser.add_argument("--version", action="version", version=f"microtick {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(run: Callable[[argparse.Namespace], None], text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(run.__name__[1:], help=text, description=f"{text.capitalize()}.")
        sub.set_defaults(run=run)
        return sub

    talk = command(_talk, "serve the talk on this machine, or export it")
    new = command(_new, "make a small app to start from")
    serve = command(_serve, "serve an app, reloading the page when its files change")
    build = command(_build, "write an app out with all that it needs to run offline")
    bench = command(_bench, "time microtick beside its peers, and check its speed targets")
    for sub in (talk, serve):
        add_serving_options(sub)
    talk.add_argument("--export", type=Path, metavar="PATH", help=f"write the talk: {_OUTPUT}")
    new.add_argument("folder", type=Path, metavar="DIR", help="where to put index.html and main.py")
    for sub in (serve, build):
        sub.add_argument(
            "folder",
            type=Path,
            metavar="DIR",
            nargs="?",
            default=Path(),
            help="the app (default: .)",
        )
    build.add_argument("--out", type=Path, metavar="PATH", required=True, help=_OUTPUT)
    build.add_argument(
        "--embed", action="store_true", help="write a folder whose script runs the app in any page"
    )
    bench.add_argument(
        "name",
        nargs="?",
        choices=BENCHMARKS,
        metavar="NAME",
        help=f"one of {', '.join(BENCHMARKS)} (default: all but regression)",
    )
    bench.add_argument("--json", action="store_true", help="print only JSON, with every sample")
    bench.add_argument(
        "--samples", type=whole_number(1, 100), metavar="N", help="timed runs of each contestant"
    )
    bench.add_argument(
        "--reads",
        type=whole_number(1, 100_000),
        metavar="N",
        default=10_000,
        help="for `reads`: how often the file is read (default: 10000)",
    )
    return parser


def _export(built: Site, path: Path, *, embed: bool = False) -> None:
    export(built, path.expanduser(), embed=embed)
    tag = f'<script type="module" src="{path.name}/{EMBED_SCRIPT}"></script>'
    print(f"Wrote {path}" + f". In a page beside it, add {tag}" * embed)


def _talk(options: argparse.Namespace) -> None:
    site = apps.build(microtick_talk.FOLDER)
    if options.export is not None:
        _export(site, options.export)
    else:
        files = site.all_files()
        serve_until_stopped(lambda: files, "The talk", options)


def _new(options: argparse.Namespace) -> None:
    new_app.create(options.folder)
    new_app.add_types(options.folder)
    through_npm = os.environ.get("npm_lifecycle_event") == "microtick"  # noqa: SIM112
    command = "npm run microtick --" if through_npm else "microtick"
    print(f'Made an app in {options.folder}. Run it: {command} serve "{options.folder}"')


def _serve(options: argparse.Namespace) -> None:
    app = LiveApp(options.folder)
    serve_until_stopped(app.files, "The app", options, APP_HEADERS, app.respond)


def _build(options: argparse.Namespace) -> None:
    # An embed runs in someone else's page, which the build cannot write to.
    site = apps.build(options.folder, prerendering=not options.embed)
    _export(site, options.out, embed=options.embed)


def _bench(options: argparse.Namespace) -> None:
    names = [options.name] if options.name else [n for n in BENCHMARKS if n != "regression"]
    run_and_print(names, samples=options.samples, reads=options.reads, as_json=options.json)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    return exit_code(lambda: options.run(options))
