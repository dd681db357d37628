"""The pages that are counted: two tables, each also with four regressions, and Tabulator."""

from __future__ import annotations

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from microtick.build import apps
from microtick.build.archives import Files
from microtick.build.runtime import bundler, toolchain

_TABLE = Path(__file__).with_name("table")
_REACT_PAGE = b'<!doctype html><div id="root"></div><script type="module" src="table.js"></script>'
_TABULATOR_PAGE = b"""<!doctype html><link rel="stylesheet" href="tabulator.css">
<div id="table"></div><script src="tabulator.js"></script><script>
const data = Array.from({ length: 5000 }, (_, id) => ({ id, price: (id * 104729) % 100003 }));
const columns = [{ title: "Order", field: "id" }, { title: "Price", field: "price" }];
new Tabulator("#table", { data, columns, height: 400 });
</script>"""


class Regression(NamedTuple):
    """An edit of a table's source. STEPS stands for 1% of the steps of a sort."""

    old: str
    new: str
    figure: str  # that must be called worse
    named: str  # a pattern for the first line of a list in the report


_BEFORE_REACTS_VIEW = "  return (\n    <main>"
REACT = {
    "1% more work": Regression(
        _BEFORE_REACTS_VIEW,
        "  (function checksum() { for (let i = 0; i < STEPS; i++) window.sum = i; })();\n"
        + _BEFORE_REACTS_VIEW,
        "js_steps",
        r"your code:\n.* checksum at table.jsx:\d+ ran once, and 0",
    ),
    "a forced layout": Regression(
        "setDirection(-direction)",
        "{ document.body.style.paddingTop = `${2 + direction}px`; window.height = "
        "document.body.offsetHeight; setDirection(-direction); }",
        "layouts",
        r"Forced layouts:\n.* at table.jsx:30 forced a layout once, and 0",
    ),
    "an extra render": Regression(
        _BEFORE_REACTS_VIEW,
        "  const [, setSeen] = useState(direction);\n"
        '  require("react").useEffect(() => setSeen(direction), [direction]);\n'
        + _BEFORE_REACTS_VIEW,
        "js_steps",
        r"your code:\n.* Row at table.jsx:12 ran 800 times, and 400",
    ),
    "a leaked listener": Regression(
        "setDirection(-direction)",
        '{ addEventListener("resize", () => direction); setDirection(-direction); }',
        "leaked_listeners",
        r"Leaked listeners:\n.* a resize listener on the window at table.jsx:30",
    ),
}

_SORT = "    direction.value *= -1\n"
MICROTICK = {
    "1% more work": Regression(
        _SORT,
        f"{_SORT}    checksum()\n\n\ndef checksum() -> None:\n"
        "    for _ in range(STEPS // 2):  # a turn is a branch and a jump\n        pass\n",
        "python_steps",
        r"your code:\n.* checksum at main.py:\d+ ran once, and 0",
    ),
    "a forced layout": Regression(
        _SORT,
        f"{_SORT}    from js import document\n"
        '    document.body.style.paddingTop = f"{2 + direction.value}px"\n'
        "    document.body.offsetHeight\n",
        "layouts",
        r"Forced layouts:\n.* sort at main.py:16 forced a layout once, and 0",
    ),
    "an extra render": Regression(
        "key=lambda order: order[0]",
        "key=lambda order: (order[0], direction.peek())",
        "python_steps",
        r"your code:\n.* row at main.py:16 ran 400 times, and 0",
    ),
    "a leaked listener": Regression(
        _SORT,
        f"{_SORT}    import js, pyodide.ffi\n"
        '    js.addEventListener("resize", pyodide.ffi.create_proxy(lambda event: None))\n',
        "leaked_listeners",
        r"Leaked listeners:\n.* a resize listener on the window at main.py:15",
    ),
}


def _copy(name: str, folder: Path, edit: Regression | None, steps: int) -> Path:
    source = (_TABLE / name).read_text("utf-8")
    if edit:
        source = source.replace(edit.old, edit.new.replace("STEPS", str(steps)))
    (folder / name).write_text(source, "utf-8")
    return folder / name


def react_page(edit: Regression | None = None, steps: int = 0) -> Files:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for peer in ("react", "react-dom", "scheduler"):
            shutil.copytree(toolchain.npm_peer(peer), folder / "node_modules" / peer)
        source = _copy("table.jsx", folder, edit, steps)
        bundler.bundle({"table": source}, folder / "out", root=folder, source_maps=True)
        built = {file.name: file.read_bytes() for file in (folder / "out").iterdir()}
    return built | {"index.html": _REACT_PAGE}


def microtick_page(edit: Regression | None = None, steps: int = 0) -> Files:
    with TemporaryDirectory() as name:
        _copy("index.html", Path(name), None, steps)
        _copy("main.py", Path(name), edit, steps)
        return apps.build(Path(name)).all_files()


def tabulator_page(package: str) -> Files:
    built = toolchain.npm_peer(package) / "dist"
    files = [*(built / "js").glob("tabulator.js*"), built / "css" / "tabulator.css"]
    return {file.name: file.read_bytes() for file in files} | {"index.html": _TABULATOR_PAGE}
