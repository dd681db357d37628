"""Share links: `#lab/v1/` and the two programs, compressed, in URL-safe Base64."""

import base64
import re
import zlib

MAX_PROGRAM = 20_000  # characters, in each language
MAX_LINK = 16_000

PREFIX = "#lab/"
_VERSION = "v1"
_SEPARATOR = "\0"
_DAMAGED = "This link is cut short or damaged. Ask for it again, and copy all of it."
_TOO_LARGE = (
    f"too large: a link holds {MAX_LINK:,} characters, and a program {MAX_PROGRAM:,} before it is "
    "compressed."
)


def encode(python: str, javascript: str) -> str:
    """The fragment, or a ValueError that says why there is none."""
    programs = [program.replace(_SEPARATOR, "\ufffd") for program in (python, javascript)]
    packed = zlib.compress(_SEPARATOR.join(programs).encode(errors="replace"), 9)
    fragment = f"{PREFIX}{_VERSION}/{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(fragment) > MAX_LINK or max(map(len, programs)) > MAX_PROGRAM:
        raise ValueError(f"This program is {_TOO_LARGE}")
    return fragment


def decode(fragment: str) -> tuple[str, str]:
    """The Python and the JavaScript, or a ValueError for the visitor to read."""
    if len(fragment) > MAX_LINK:
        raise ValueError(f"This link is {_TOO_LARGE}")
    version, _, payload = fragment.removeprefix(PREFIX).partition("/")
    if version != _VERSION and re.fullmatch(r"v\d{1,4}", version):
        raise ValueError(f"This link has format {version}, and this page reads only {_VERSION}.")
    if version != _VERSION:
        raise ValueError(_DAMAGED)
    most = 2 * 4 * MAX_PROGRAM + 2  # a character takes up to four bytes
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(payload + "=" * (-len(payload) % 4), "-_", validate=True)
        data = inflater.decompress(packed, most)
    except (ValueError, zlib.error) as error:
        raise ValueError(_DAMAGED) from error
    python, _, javascript = data.decode(errors="replace").partition(_SEPARATOR)
    if len(data) == most or max(len(python), len(javascript)) > MAX_PROGRAM:
        raise ValueError(f"This link is {_TOO_LARGE}")
    if not inflater.eof:  # the checksum comes last
        raise ValueError(_DAMAGED)
    return python, javascript
