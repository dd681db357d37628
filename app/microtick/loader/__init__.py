"""The JavaScript that starts Python in a page or a worker. Private.

The scripts here are the entry points: boot.js, embed.js and worker.js.

python/       starts Python
downloads/    gets the runtime's files, and keeps them for the next visit
snapshot/     saves and restores a started Python
page/         shows the progress and the failures of a start
early-input/  keeps what a visitor does in a prerendered page, and repeats it for Python

files.json names the runtime's files, for that JavaScript and for the build alike.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
NAMES: dict[str, str] = json.loads((FOLDER / "files.json").read_bytes())
PREFIX = NAMES["folder"]
PATHS = {role: PREFIX + name for role, name in NAMES.items()}  # in a site, before it is published
