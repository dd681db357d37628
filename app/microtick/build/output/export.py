"""Writes a site as a folder or as one file. Only an export's own files are ever replaced.

A folder is known by its manifest, and one file by the generator tag that one_file.py gives it.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..archives import Files
from ..cache import locked
from ..problems import Problem, say
from .one_file import MARK, one_file
from .runtime_files import MOST_BYTES
from .site import Site

# {"format": 1, "files": {path: SHA-256}}. Two members are optional. "as_lf" has the digest of the
# LF form of a text file that was written with CRLF, since Git may change line ends. "unfinished"
# has the paths that an export is changing, so that the next one can mend the folder after a kill.
_MANIFEST = ".microtick-export.json"
_ANY_MARK = MARK.partition("format")[0].encode()


def is_export(path: Path) -> bool:
    if path.is_dir():
        return (path / _MANIFEST).is_file()
    if path.suffix.lower() != ".html":
        return False
    with path.open("rb") as file:
        return _ANY_MARK in file.read(65536)


def export(site: Site, path: Path, *, embed: bool = False) -> None:
    as_one_file = path.suffix.lower() == ".html"
    if embed and as_one_file:
        raise Problem(f"--embed writes a folder, and {path} names one file. Give --out a folder.")
    try:
        with locked(f"export-{_digest(os.fsencode(path.resolve()))[:16]}", f"is writing {path}"):
            if as_one_file:
                _write_file(path, one_file(site).encode())
            else:
                _write_folder(path, site.files_to_embed() if embed else site.all_files())
    except OSError as error:
        raise Problem(
            f"cannot write {path}: {error.strerror or error}. Nothing was changed."
        ) from None


def _replace(path: Path, data: bytes) -> None:
    """In one step. What a kill leaves of the partial file, the next export takes away."""
    partial = path.with_name(f".{path.name.lstrip('.')}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.write_bytes(data)
        os.replace(partial, path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def _write_file(path: Path, data: bytes) -> None:
    if path.exists() and (path.is_dir() or not is_export(path)):
        raise Problem(f"{path} exists, and microtick did not make it. Choose another path.")
    _replace(path, data)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _as_lf(data: bytes) -> bytes:
    """Git leaves a file with a null byte alone."""
    return data if b"\0" in data else data.replace(b"\r\n", b"\n")


def _manifest(files: Files) -> bytes:
    manifest = {"format": 1, "files": {name: _digest(data) for name, data in files.items()}}
    if as_lf := {name: _digest(lf) for name, data in files.items() if (lf := _as_lf(data)) != data}:
        manifest["as_lf"] = as_lf
    return json.dumps(manifest, indent=1).encode()


def _own_files(folder: Path) -> Files:
    """The files that an earlier export wrote here, and that nobody has edited since."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        listed = [*manifest["files"].items(), *manifest.get("as_lf", {}).items()]
        listed += [(name, None) for name in manifest.get("unfinished", ())]
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return {}
    inside, own = folder.resolve(), {}
    for name, digest in listed:
        if (file := (folder / name).resolve()).is_relative_to(inside) and file.is_file():
            data = file.read_bytes()
            if digest in (None, _digest(data)) or digest == _digest(_as_lf(data)):
                own[name] = data
    return own


def _refuse_foreign_files(folder: Path, names: Iterable[str], own: Files) -> None:
    """On Windows and macOS, logo.png finds the earlier export's Logo.png."""
    by_folded_name = {name.casefold(): folder / name for name in own}
    for name in names:
        if name in own or not os.path.lexists(file := folder / name):
            continue
        inside = {each.relative_to(folder).as_posix() for each in file.rglob("*") if each.is_file()}
        if inside and inside <= own.keys():  # a folder of ours, which becomes a file
            continue
        earlier = by_folded_name.get(name.casefold())
        if earlier is None or not os.path.samestat(earlier.lstat(), file.lstat()):
            raise Problem(
                f"{file} exists, and is not as microtick made it. "
                "Move it, or choose another folder."
            )


def _write_folder(folder: Path, files: Files) -> None:
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Name a folder, or a path that ends in .html.")
    own = _own_files(folder)
    # Or GitHub Pages would drop an asset such as _icons/a.svg. A site made with Jekyll keeps it on.
    if ".nojekyll" in own or not any((folder / n).exists() for n in (".nojekyll", "_config.yml")):
        files = files | {".nojekyll": b""}
    _refuse_foreign_files(folder, files, own)
    for name in (name for name, data in files.items() if len(data) > MOST_BYTES):
        say(f"{name} is over 25 MiB, which Cloudflare Pages does not take.")
    manifest = folder / _MANIFEST
    earlier = manifest.read_bytes() if manifest.is_file() else None
    touched = sorted({*own, *files})
    _replace(manifest, json.dumps({"format": 1, "files": {}, "unfinished": touched}).encode())
    try:
        _change(folder, own, files)
        _replace(manifest, _manifest(files))
    except BaseException:
        unchanged = {name: data for name, data in own.items() if files.get(name) == data}
        _change(folder, dict.fromkeys(touched) | unchanged, own)
        manifest.unlink() if earlier is None else _replace(manifest, earlier)
        raise


def _change(folder: Path, old: Mapping[str, bytes | None], new: Files) -> None:
    """The page goes first and comes last, so it never names a file that is not there."""
    for name in sorted(old, key=lambda name: name != "index.html"):
        if new.get(name, ...) != old[name] and (folder / name).is_file():
            (folder / name).unlink()
    # Before the new files, so that a folder which was renamed in case gets its new name.
    for gone in sorted(_folders_of(old) - _folders_of(new), reverse=True):
        with suppress(OSError):  # only an empty folder can be removed
            (folder / gone).rmdir()
    for name in sorted(new, key=lambda name: name == "index.html"):
        if old.get(name) != new[name]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(new[name])


def _folders_of(names: Iterable[str]) -> set[PurePosixPath]:
    return {parent for name in names for parent in PurePosixPath(name).parents[:-1]}
