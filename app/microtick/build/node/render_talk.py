"""Writes the talk's views, as they first look, to /job/views.json."""

import importlib
import json
from pathlib import Path


async def main() -> None:
    from microtick.dom._internal import as_markup

    views = importlib.import_module("microtick.talk.page").first_views()
    Path("/job/views.json").write_text(
        json.dumps({at: as_markup(view) for at, view in views.items()})
    )
