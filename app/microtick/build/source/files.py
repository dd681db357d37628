"""Which files belong to an app, and how their text is read."""

import os
import re
import unicodedata
from pathlib import Path

import webencodings

from ...loader import PREFIX
from ..archives import Files
from ..media_types import media_type
from ..output.export import is_export
from ..problems import Problem
from .gitignore import Ignores

_NOT_THE_APP = {"__pycache__", "node_modules", PREFIX.rstrip("/")}
# A leading dot hides a name. Windows, macOS and Office leave the others in folders, unasked.
_HIDDEN = re.compile(
    r"\..*|(eh)?thumbs\.db|desktop\.ini|\$recycle\.bin|system volume information"
    r"|.*:zone\.identifier|~\$.*|__macosx|icon\r",
    re.IGNORECASE | re.DOTALL,
)
_MARKS_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
# A wheel is watched for changes like any file, but only what it installs is bundled.
_LEFT_OUT = re.compile(
    r"\.whl$|^pyproject\.toml$|^microtick-traces/"
    r"|(^|/)browser_(test_[^/]*|conftest)\.py$|^tests/(.*/)?(test_[^/]*|conftest)\.py$"
)
_ONLY_FOR_THE_BROWSER = re.compile(r"(image|audio|video|font)/|text/(css|javascript)")


def files_in(folder: Path) -> dict[str, Path]:
    """The app's files: nothing hidden, no environment, no export, no link that leads outside."""
    root = folder.resolve()
    found = {}
    for parent, folders, names in os.walk(root):
        here = Path(parent)
        folders[:] = [name for name in folders if _belongs(here / name)]
        for name in names:
            file = here / name
            if _HIDDEN.fullmatch(name) or not file.is_file():
                continue
            target = file.resolve()
            if not target.is_relative_to(root) or is_export(file):
                continue
            if not any(map(_HIDDEN.fullmatch, target.relative_to(root).parts)):
                # macOS may store é as two characters, where a URL or an import has one.
                found[unicodedata.normalize("NFC", file.relative_to(root).as_posix())] = file
    return found


def _belongs(folder: Path) -> bool:
    return not (
        _HIDDEN.fullmatch(folder.name)
        or folder.name in _NOT_THE_APP
        or is_export(folder)
        or any((folder / mark).exists() for mark in _MARKS_AN_ENVIRONMENT)
    )


def read_files(folder: Path, app: Path, include: list[str]) -> tuple[Files, list[str]]:
    """The content of each file that a build takes, and the names that .gitignore keeps from it."""
    ignores = Ignores(folder, app, include)
    files, ignored = {}, []
    for name, file in sorted(files_in(folder).items()):
        if _LEFT_OUT.search(name):
            continue
        if ignores.leaves_out(file):
            ignored.append(name)
        else:
            files[name] = file.read_bytes()
    for name in files:
        if re.search("[\ud800-\udfff]", name):
            raise Problem(f"the name of {name!a} is not UTF-8. Rename the file.")
    return files, ignored


def readable_by_python(files: Files) -> Files:
    return {
        name: for_python(data) if name.endswith(".py") else data
        for name, data in files.items()
        if not _ONLY_FOR_THE_BROWSER.match(media_type(name))
    }


def text_of(name: str, data: bytes) -> str:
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
