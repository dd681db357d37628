"""An app: a folder with index.html and main.py."""

import hashlib
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..loader import PATHS
from . import dependencies, snapshot
from .output.deferred import defer_what_is_unused
from .output.site import Site, assemble
from .prerender import prerender
from .problems import Problem, say_once
from .source import js_modules, own_packages, settings
from .source.files import files_in, read_files, readable_by_python, text_of
from .source.gitignore import Rules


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
        folders += [folder / path for path in settings.read(settings.pyproject_in(folder)).packages]
    try:
        files = [file for each in folders for file in files_in(each).values()]
        rules = {above / ".gitignore" for file in files for above in file.parents}
        stats = {file: file.stat() for file in (*files, *filter(Path.is_file, rules))}
    except OSError:  # an editor is replacing a file just now
        return "changing"
    listing = sorted((file, stat.st_mtime_ns, stat.st_size) for file, stat in stats.items())
    return hashlib.sha256(ascii(listing).encode()).hexdigest()[:16]


def _some(paths: list[str]) -> str:
    """The first few. A folder with several of them stands for those."""
    tops = Counter(path.partition("/")[0] for path in paths)
    names = [*dict.fromkeys(f"{t}/…" if tops[t := p.partition("/")[0]] > 3 else p for p in paths)]
    return ", ".join(names[:8]) + f" and {len(names) - 8} more" * (len(names) > 8)


def build(
    folder: Path, *, warnings: bool = False, prerendering: bool = True, compiling: bool = True
) -> Site:
    """The app's site. `serve` skips what takes seconds: prerendering, compiling, `preload`."""
    check(folder)
    pyproject = settings.pyproject_in(folder)
    chosen = settings.read(pyproject)
    files, ignored = read_files(folder, folder, chosen.include)
    packaged, ignored_in_packages = own_packages.read(folder, chosen.packages, chosen.include)
    if ignored := sorted({*ignored, *ignored_in_packages}):
        say_once(
            f"left out, since .gitignore names them: {_some(ignored)}. "
            "To publish one, list it under `include` in [tool.microtick]."
        )
    for pattern in chosen.include:
        if not pattern.startswith("..") and not any(map(Rules(pattern).name, files)):
            say_once(f"include in [tool.microtick] lists {pattern}, which matches no file.")
    if "index.html" not in files or "main.py" not in files:
        raise Problem(f"index.html and main.py must be the app's own files, inside {folder}.")
    page = text_of("index.html", files.pop("index.html"))
    installed = dependencies.install(folder, pyproject)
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
    site.ignored = ignored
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
        prerender(site)
    if not (warnings or installed or site.config["imports"]):
        defer_what_is_unused(site, code.decode(errors="replace"))
    return site
