"""Keeps the credentials in a URL out of messages."""

import re

# The first form also covers a password with a slash that was not escaped.
_CREDENTIALS = re.compile(r"(?<=://)(?:[^/\s]*:\S*|[^/\s]*)@")


def hidden(text: str) -> str:
    return _CREDENTIALS.sub("****@", text)
