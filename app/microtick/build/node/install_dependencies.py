"""Installs an app's dependencies with micropip, and archives them. Prints only a refusal."""

import json
import shutil
import site
from pathlib import Path


async def main() -> None:
    import micropip

    request = json.loads(Path("/job/wanted.json").read_bytes())
    wanted: dict[str, str] = request["wanted"]
    # Every build has microtick, so a package that depends on it must not fetch another.
    micropip.add_mock_package("microtick", request["microtick"], modules={})
    try:
        await micropip.install(list(wanted.values()), index_urls=request["index"])
    except Exception as together:
        name, cause = ", ".join(wanted), together
        for requirement, address in wanted.items():
            try:
                await micropip.install(address, index_urls=request["index"])
            except Exception as alone:
                name, cause = requirement, alone
                break
        print(
            f"cannot install {name} for the browser. A dependency needs a pure-Python wheel, and "
            f"the network the first time. micropip says: {str(cause).splitlines()[0]}"
        )
    else:
        micropip.remove_mock_package("microtick")
        shutil.make_archive("/job/installed", "zip", site.getsitepackages()[0])
