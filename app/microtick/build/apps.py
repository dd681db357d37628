"""An app: a folder with index.html and main.py."""

import hashlib
from contextlib import suppress
from pathlib import Path

from ..loader import PATHS
from . import dependencies, snapshot
from .output.site import Site, assemble
from .prerender import prerender
from .problems import Problem
from .source import js_modules, own_packages, settings
from .source.files import files_in, read_files, readable_by_python, text_of


def check(folder: Path) -> None:
    if not folder.is_dir():
        raise Problem(f"{folder} is not a folder. `microtick new {folder}` makes an app there.")
    for name in ("index.html", "main.py"):
        if not (folder / name).is_file():
            raise Problem(
                f"{folder} has no {name}. An app is a folder with index.html and main.py."
            )


def fingerprint(folder: Path) -> str:
    """Changes when a file of the app does, or one of its packages."""
    folders = [folder]
    with suppress(OSError, Problem):  # the build says what is wrong
        pyproject = text_of("pyproject.toml", (folder / "pyproject.toml").read_bytes())
        folders += [folder / path for path in settings.read(pyproject).packages]
    try:
        stats = {file: file.stat() for each in folders for file in files_in(each).values()}
    except OSError:  # an editor is replacing a file just now
        return "changing"
    listing = sorted((file, stat.st_mtime_ns, stat.st_size) for file, stat in stats.items())
    return hashlib.sha256(ascii(listing).encode()).hexdigest()[:16]


def build(
    folder: Path, *, warnings: bool = False, prerendering: bool = True, compiling: bool = True
) -> Site:
    """The app's site. `serve` skips what takes seconds: prerendering, compiling, `preload`."""
    check(folder)
    files = read_files(folder)
    if "index.html" not in files or "main.py" not in files:
        raise Problem(f"index.html and main.py must be the app's own files, inside {folder}.")
    page = text_of("index.html", files.pop("index.html"))
    pyproject = text_of("pyproject.toml", files.pop("pyproject.toml", b""))
    installed = dependencies.install(folder, pyproject)
    chosen = settings.read(pyproject)
    packaged = own_packages.read(folder, chosen.packages)
    files = own_packages.without(files, folder, chosen.packages)
    python = readable_by_python(files)
    own_packages.check_preload(chosen.preload, packaged)
    code = b"\n".join(data for name, data in (python | packaged).items() if name.endswith(".py"))
    site = assemble(
        page,
        python,
        assets={name: data for name, data in files.items() if not name.endswith(".py")},
        warnings=warnings,
        timing=b"microtick.timing" in code,
    )
    if installed is not None:
        site.add_archive("dependencies", installed)
    if packaged:
        site.add_archive("packages", own_packages.archive(packaged, compiled=compiling))
    preload = chosen.preload if compiling else []
    needed = [site.files.get(PATHS[role]) for role in ("library", "packages") if preload]
    site.config["imports"] = snapshot.imports_to_save(
        python | packaged, installed, preload, *filter(None, needed)
    )
    js_modules.add(site, folder, chosen.js_modules)
    # One file keeps no snapshot for later visits, so it makes one only for its workers.
    site.config["workers"] = b"worker" in code
    if chosen.prerender and prerendering:
        site.page, site.is_prerendered = prerender(site), True
    return site
