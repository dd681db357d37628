"""The JavaScript that starts Python in a page or a worker. Private.

files.json names the runtime's files, for that JavaScript and for the build alike.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
NAMES: dict[str, str] = json.loads((FOLDER / "files.json").read_bytes())
PREFIX = NAMES["folder"]
PATHS = {role: PREFIX + name for role, name in NAMES.items()}  # in a site, before it is published
