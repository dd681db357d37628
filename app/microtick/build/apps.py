"""A user's app: a folder with index.html and main.py."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path

import webencodings

from .. import loader
from ..loader import PATHS, PREFIX
from . import dependencies
from .export import is_export
from .media_types import media_type
from .packages import BUILD
from .problems import Problem
from .site import Site, assemble

_NOT_THE_APP = {"__pycache__", "node_modules", PREFIX.rstrip("/")}
_MARKS_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_LEFT_OUT = re.compile(
    r"\.whl$|(^|/)browser_(test_[^/]*|conftest)\.py$|^tests/(.*/)?(test_[^/]*|conftest)\.py$"
)
_ONLY_FOR_THE_BROWSER = re.compile(r"(image|audio|video|font)/|text/(css|javascript)")


def create(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Choose a new folder.")
    starter = files_in(BUILD / "starter")
    if taken := sorted(name for name in starter if (folder / name).exists()):
        raise Problem(f"{folder} already has {', '.join(taken)}. Choose a new folder.")
    for name, file in starter.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(file.read_bytes())


def check(folder: Path) -> None:
    if not folder.is_dir():
        raise Problem(f"{folder} is not a folder. `microtick new {folder}` makes an app there.")
    for name in ("index.html", "main.py"):
        if not (folder / name).is_file():
            raise Problem(
                f"{folder} has no {name}. An app is a folder with index.html and main.py."
            )


def files_in(folder: Path) -> dict[str, Path]:
    """The app's files: nothing hidden, no environment, no export, no link that leads outside."""
    root = folder.resolve()
    found = {}
    for parent, folders, names in os.walk(root):
        here = Path(parent)
        folders[:] = [name for name in folders if _belongs(here / name)]
        for name in names:
            file = here / name
            if name.startswith(".") or not file.is_file():
                continue
            target = file.resolve()
            if not target.is_relative_to(root) or is_export(file):
                continue
            if not any(part.startswith(".") for part in target.relative_to(root).parts):
                # macOS may store é as two characters, where a URL or an import has one.
                found[unicodedata.normalize("NFC", file.relative_to(root).as_posix())] = file
    return found


def _belongs(folder: Path) -> bool:
    return not (
        folder.name.startswith(".")
        or folder.name in _NOT_THE_APP
        or is_export(folder)
        or any((folder / mark).exists() for mark in _MARKS_AN_ENVIRONMENT)
    )


def fingerprint(folder: Path) -> str:
    """Changes when a file of the app does."""
    try:
        stats = {name: file.stat() for name, file in files_in(folder).items()}
    except OSError:  # an editor is replacing a file just now
        return "changing"
    listing = sorted((name, stat.st_mtime_ns, stat.st_size) for name, stat in stats.items())
    return hashlib.sha256(ascii(listing).encode()).hexdigest()[:16]


def _text(name: str, data: bytes) -> str:
    try:
        text: str = webencodings.decode(data, webencodings.UTF8, "strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Problem(f"{name} is not UTF-8 at line {line}. Save it as UTF-8.") from None
    return text


def for_python(source: bytes) -> bytes:
    """Python reads UTF-8 and any declared encoding by itself, but not PowerShell's UTF-16."""
    text, encoding = webencodings.decode(source, webencodings.UTF8)
    return source if encoding.name == "utf-8" else text.encode()


def build(folder: Path, *, warnings: bool = False) -> Site:
    check(folder)
    # A wheel is watched for changes like any file, but only what it installs is bundled.
    files = {
        n: file.read_bytes() for n, file in files_in(folder).items() if not _LEFT_OUT.search(n)
    }
    for name in files:
        if re.search("[\ud800-\udfff]", name):
            raise Problem(f"the name of {name!a} is not UTF-8. Rename the file.")
    if "index.html" not in files or "main.py" not in files:
        raise Problem(f"index.html and main.py must be the app's own files, inside {folder}.")
    page = _text("index.html", files.pop("index.html"))
    pyproject = _text("pyproject.toml", files.pop("pyproject.toml", b""))
    sources = {name: for_python(files.pop(name)) for name in list(files) if name.endswith(".py")}
    readable = {
        n: data for n, data in files.items() if not _ONLY_FOR_THE_BROWSER.match(media_type(n))
    }
    warning = (loader.FOLDER / loader.NAMES["missingLoader"]).read_bytes()
    site = assemble(
        page,
        sources | readable,
        assets=files | {PATHS["missingLoader"]: warning},
        dependencies=dependencies.install(folder, pyproject),
        warnings=warnings,
    )
    # One file keeps no snapshot for later visits, so it makes one only for its workers.
    site.config["workers"] = any(b"workers" in source for source in sources.values())
    return site
