"""Installs the files in /job/chosen, with nothing more, and archives the result."""

import json
import shutil
import site
from pathlib import Path

# On a page's thread, Chromium compiles nothing larger than this during an import.
_LARGE = 8 * 1024 * 1024


def _list_for_the_loader(site_packages: Path) -> None:
    """If one library is large, the loader loads them all ahead, since any may need that one."""
    files = (file for file in sorted(site_packages.rglob("*.so*")) if file.is_file())
    libraries = [file for file in files if file.read_bytes().startswith(b"\0asm")]
    if any(file.stat().st_size >= _LARGE for file in libraries):
        (site_packages / "load-ahead.json").write_text(json.dumps(list(map(str, libraries))))


async def main() -> None:
    import micropip

    chosen, site_packages = Path("/job/chosen"), site.getsitepackages()[0]
    # Shared libraries come first, since micropip loads the compiled modules that need them.
    for libraries in sorted(chosen.glob("*.zip")):
        shutil.unpack_archive(libraries, site_packages)
    await micropip.install([f"emfs:{wheel}" for wheel in sorted(chosen.glob("*.whl"))], deps=False)
    _list_for_the_loader(Path(site_packages))
    shutil.make_archive("/job/installed", "zip", site_packages)
