"""Keeps the credentials in a URL out of messages and out of the cache."""

import re


def redact(text: str) -> str:
    """Hides a URL up to its last `@`, since a token may hold a slash that was not escaped."""
    return re.sub(r"(?<!file)://\S*@", "://****@", text)


def without_credentials(text: str) -> str:
    """Removes only what a client sends as credentials, so that different URLs stay different."""
    return re.sub(r"://[^/\s]*@", "://", text)
