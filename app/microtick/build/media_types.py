"""What kind of file a name stands for."""

import mimetypes
from pathlib import PurePosixPath

# The system's table is not asked: on Windows it may say that JavaScript is plain text.
# Python's own table differs between its versions, so all that a browser loads is listed.
_OF_THE_BROWSER = {
    "text/javascript": "js mjs",
    "application/wasm": "wasm",
    "application/manifest+json": "webmanifest",
    "image/apng": "apng",
    "image/avif": "avif",
    "image/jpeg": "jfif pjpeg pjp",
    "image/jxl": "jxl",
    "image/webp": "webp",
    "image/x-icon": "cur",
    "audio/aac": "aac",
    "audio/flac": "flac",
    "audio/midi": "mid midi",
    "audio/mp4": "m4a m4b",
    "audio/ogg": "ogg oga opus spx",
    "audio/wav": "wav",
    "audio/webm": "weba",
    "audio/x-matroska": "mka",
    "video/mp4": "mp4 m4v",
    "video/ogg": "ogv",
    "video/webm": "webm",
    "video/x-matroska": "mkv",
    "font/collection": "ttc",
    "font/otf": "otf",
    "font/ttf": "ttf",
    "font/woff": "woff",
    "font/woff2": "woff2",
    "text/vtt": "vtt",
}
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    f".{suffix}": kind for kind, suffixes in _OF_THE_BROWSER.items() for suffix in suffixes.split()
}


def media_type(path: str) -> str:
    return _TYPES.get(PurePosixPath(path).suffix.lower(), "application/octet-stream")
