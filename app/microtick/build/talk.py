"""The talk's site. Its words are in the page, rendered by the code that later makes them live."""

import json
from html import escape
from pathlib import Path

from ..loader import NAMES, PATHS
from ..talk.chapters import TITLES
from . import packages, runtime
from .cache import entry
from .markup import Markup
from .packages import BUILD, PROJECT
from .site import Site, assemble

_MAIN = b"from microtick.talk.page import start\nawait start()\n"
# These go into the snapshot, so as they are imported they must read nothing from the page.
_PRELOAD = [
    f"microtick.talk.{name}" for name in ("page", "chapters.headline", "chapters.lab.worker")
]


def _views(library: bytes) -> dict[str, str]:
    script = BUILD / "node" / "render_talk.py"

    def make(folder: Path) -> None:
        archive = folder / NAMES["library"]
        archive.write_bytes(library)
        packages.run(
            runtime.pyodide_command(script, folder, [archive]), "rendering the talk failed"
        )
        archive.unlink()

    folder = entry("talk", [library, script.read_bytes()], "rendering the talk's pages", make)
    views: dict[str, str] = json.loads((folder / "views.json").read_bytes())
    return views


def _section(name: str, title: str, body: str) -> str:
    return f"""
      <section id="{name}" aria-labelledby="{name}-title">
        <h2 id="{name}-title">{escape(title)}</h2>
        <div class="body" data-waiting>{body}</div>
      </section>"""


def build(*, warnings: bool = False) -> Site:
    site = assemble(
        "", {"main.py": _MAIN}, folders=runtime.WITH_TALK, preload=_PRELOAD, warnings=warnings
    )
    views = _views(site.files[PATHS["library"]])
    page = Markup((PROJECT / "index.html").read_text("utf-8"))
    page.find("main")[0].after = "".join(_section(*pair, views[pair[0]]) for pair in TITLES.items())
    next(tag for tag in page.tags if tag.attributes.get("id") == "menu").after = views["menu"]
    site.page, site.loads_early = str(page), True
    site.config |= {"experiments": "microtick.talk.experiments", "workers": True}
    return site
