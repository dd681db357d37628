"""The setting `js_modules`: JavaScript for `import_js`, and the style sheets that come with it."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..output.site import Site
from ..runtime import bundler


def add(site: Site, folder: Path, names: Sequence[str]) -> None:
    """Bundle each of `names`, as a module in the app's `folder` would import it."""
    if not names:
        return
    entries = {str(number): name for number, name in enumerate(dict.fromkeys(names))}
    with tempfile.TemporaryDirectory() as out:
        bundler.bundle(entries, Path(out), root=folder)
        for number, name in entries.items():
            if (module := Path(out, f"{number}.js")).exists():
                site.add_module(name, module.read_bytes())
            if (styles := Path(out, f"{number}.css")).exists():
                site.add_style_sheet(name, styles.read_bytes())
