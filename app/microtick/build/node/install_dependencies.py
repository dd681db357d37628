"""Installs the files in /job/chosen, with nothing more, and archives the result."""

import shutil
import site
from pathlib import Path


async def main() -> None:
    import micropip

    chosen, site_packages = Path("/job/chosen"), site.getsitepackages()[0]
    # Shared libraries come first, since micropip loads the compiled modules that need them.
    for libraries in sorted(chosen.glob("*.zip")):
        shutil.unpack_archive(libraries, site_packages)
    await micropip.install([f"emfs:{wheel}" for wheel in sorted(chosen.glob("*.whl"))], deps=False)
    shutil.make_archive("/job/installed", "zip", site_packages)
