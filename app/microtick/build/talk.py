"""The talk's site."""

from html import escape

from ..talk.chapters import TITLES
from .markup import Markup
from .packages import PROJECT
from .runtime import WITH_TALK
from .site import Site, assemble

_MAIN = b"from microtick.talk.page import start\nawait start()\n"


def _section(name: str, title: str) -> str:
    return f"""
      <section id="{name}" aria-labelledby="{name}-title">
        <h2 id="{name}-title">{escape(title)}</h2>
        <div class="body"></div>
      </section>"""


def build(*, warnings: bool = False) -> Site:
    page = Markup((PROJECT / "index.html").read_text("utf-8"))
    page.find("main")[0].after = "".join(_section(*chapter) for chapter in TITLES.items())
    site = assemble(str(page), {"main.py": _MAIN}, folders=WITH_TALK, warnings=warnings)
    site.config["experiments"] = "microtick.talk.experiments"
    return site
