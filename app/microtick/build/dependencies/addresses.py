"""URLs and paths, and how their credentials are kept out of messages and out of the cache."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname


def as_url(location: str) -> str:
    is_url = "://" in location or location.startswith("file:")
    return location if is_url else Path(location).expanduser().absolute().as_uri()


def local_path(url: str) -> Path | None:
    if not url.startswith("file:"):
        return None
    parts = urlsplit(url)
    if parts.netloc.lower() in ("", "localhost"):
        return Path(url2pathname(parts.path))
    return Path(f"//{parts.netloc}{unquote(parts.path)}")  # on Windows, a UNC path


def redact(text: str) -> str:
    """Hides a URL up to its last `@`, since a token may hold a slash that was not escaped."""
    return re.sub(r"(?<!file)://\S*@", "://****@", text)


def without_credentials(text: str) -> str:
    """Removes only what a client sends as credentials, so that different URLs stay different."""
    return re.sub(r"://[^/\s]*@", "://", text)
