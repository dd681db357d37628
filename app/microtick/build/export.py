"""Writes a site as a folder or as one file. Only an export's own files are ever replaced."""

import base64
import gzip
import hashlib
import html
import json
import os
import posixpath
import re
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from .archives import Files
from .problems import Problem
from .site import GUARD, PREFIX, Site, in_head, mime_type

_MANIFEST = ".microtick-export.json"  # {"format": 1, "files": {path: SHA-256}}
_MARK = '<meta name="generator" content="microtick export, format 1">'
_ANY_MARK = _MARK.partition("format")[0].encode()

# Each has three groups: what leads up to an address, its quote if it has one, and the address.
_ADDRESS = r"""(["']?)((?<=")[^"\n]+|(?<=')[^'\n]+|[^\s"'%s]+)\2"""
_IN_CSS = re.compile(r"""(url\(\s*|@import\s+(?=["']))""" + _ADDRESS % ")", re.I)
_IN_TAG = re.compile(r"(\s(?:src|href|poster)\s*=\s*)" + _ADDRESS % ">", re.I)
_SRCSET = re.compile(r"""(\ssrcset\s*=\s*)(["'])(.*?)\2""", re.I | re.S)


def is_export(path: Path) -> bool:
    if path.is_dir():
        return (path / _MANIFEST).is_file()
    if path.suffix.lower() != ".html":
        return False
    with path.open("rb") as file:
        return _ANY_MARK in file.read(65536)


def export(site: Site, path: Path) -> None:
    try:
        if path.suffix.lower() == ".html":
            _write_file(path, one_file(site).encode())
        else:
            _write_folder(path, site.all_files())
    except OSError as error:
        raise Problem(
            f"cannot write {path}: {error.strerror or error}. Nothing was changed."
        ) from None


def one_file(site: Site) -> str:
    files = {name: data for name, data in site.files.items() if name != GUARD}
    loader = files.pop(PREFIX + "boot.js").decode().replace("</script", "<\\/script")
    page = _inline_references(in_head(site.page, _MARK), files)
    payloads = "".join(
        f'<script type="application/gzip" data-microtick-file="{html.escape(name)}" '
        f'data-type="{mime_type(name)}">'
        f"{base64.b64encode(gzip.compress(data, mtime=0)).decode()}</script>\n"
        for name, data in files.items()
        if not (name.startswith(PREFIX) and name.endswith(".css"))
    )
    # A policy written for a server would forbid the very scripts that this file is made of.
    page = re.sub(r"(?i)<meta[^>]+content-security-policy[^>]*>", "", page)
    return Site(page, {}, site.config).index(f'{payloads}<script type="module">{loader}</script>')


def _inline_references(page: str, files: Files) -> str:
    """Turn what the page loads before the loader runs into data: URLs."""

    def data_url(address: str, base: str, within: tuple[str, ...]) -> str | None:
        name = posixpath.normpath(posixpath.join(base, unquote(re.split("[?#]", address)[0])))
        name = name.lstrip("/")
        if name not in files or name in within:
            return None
        data = files[name]
        if name.endswith(".css"):
            text = data.decode("utf-8-sig", "replace")
            data = in_css(text, posixpath.dirname(name), (*within, name)).encode()
        return f"data:{mime_type(name)};base64,{base64.b64encode(data).decode()}"

    def replaced(found: re.Match[str], url: str | None) -> str:
        return found[0] if url is None else f"{found[1]}{found[2]}{url}{found[2]}"

    def in_css(text: str, base: str, within: tuple[str, ...]) -> str:
        return _IN_CSS.sub(lambda m: replaced(m, data_url(m[3].strip(), base, within)), text)

    def candidate(found: re.Match[str]) -> str:
        return data_url(html.unescape(found[0]), "", ()) or found[0]

    def in_tag(tag: re.Match[str]) -> str:
        text = _SRCSET.sub(lambda m: replaced(m, re.sub(r"[^\s,]+", candidate, m[3])), tag[0])
        return _IN_TAG.sub(lambda m: replaced(m, data_url(html.unescape(m[3]), "", ())), text)

    tags = r"(?i)<(?:link|script|img|source|track|video|audio)\b[^>]*>"
    return re.sub(tags, in_tag, in_css(page, "", ()))


def _write_file(path: Path, data: bytes) -> None:
    if path.exists() and (path.is_dir() or not is_export(path)):
        raise Problem(f"{path} exists, and microtick did not make it. Choose another path.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".microtick-") as scratch:
        (Path(scratch) / "new").write_bytes(data)
        os.replace(Path(scratch) / "new", path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _own_files(folder: Path) -> set[str]:
    """The files that an earlier export wrote here, and that nobody has edited since."""
    try:
        listed = json.loads((folder / _MANIFEST).read_bytes())["files"].items()
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return set()
    inside = folder.resolve()
    return {_MANIFEST} | {
        name
        for name, digest in listed
        if (file := (folder / name).resolve()).is_relative_to(inside)
        and file.is_file()
        and _digest(file.read_bytes()) == digest
    }


def _write_folder(folder: Path, files: Files) -> None:
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Name a folder, or a path that ends in .html.")
    manifest = {"format": 1, "files": {name: _digest(data) for name, data in files.items()}}
    files = files | {_MANIFEST: json.dumps(manifest, indent=1).encode()}
    own = _own_files(folder)
    for name in files:
        if name not in own and os.path.lexists(folder / name):
            raise Problem(
                f"{folder / name} exists, and is not as microtick made it. "
                "Move it, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    # All is written aside first. What is left is renaming, which can be undone.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".microtick-") as scratch:
        moves = [(folder / name, Path(scratch, f"old-{i}")) for i, name in enumerate(own)]
        for i, (name, data) in enumerate(files.items()):
            Path(scratch, f"new-{i}").write_bytes(data)
            moves.append((Path(scratch, f"new-{i}"), folder / name))
        done: list[tuple[Path, Path]] = []
        try:
            for source, destination in moves:
                destination.parent.mkdir(parents=True, exist_ok=True)
                os.replace(source, destination)
                done.append((source, destination))
        except BaseException:
            for source, destination in reversed(done):
                os.replace(destination, source)
            raise
    for name in own - files.keys():
        for parent in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # only an empty folder can be removed
                (folder / parent).rmdir()
