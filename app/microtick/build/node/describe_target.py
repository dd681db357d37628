"""Writes /job/target.json: the wheel tags that micropip takes here, and the markers' values."""

import json
from pathlib import Path


async def main() -> None:
    from micropip._utils import sys_tags
    from micropip.package_manager import default_environment

    tags = list(dict.fromkeys(map(str, sys_tags())))
    described = {"tags": tags, "markers": default_environment()}
    Path("/job/target.json").write_text(json.dumps(described))
