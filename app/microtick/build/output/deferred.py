"""Chooses what a page starts without, and fetches once it is ready.

The choice only saves time. If it is wrong, as for a dynamic import, startup/deferred.py still finds
the module, and the page waits for it then.
"""

import re

from ...loader import NAMES, PATHS
from ...startup.deferred import UNCOMPILED
from ..archives import pack, unpack
from .site import Site

# The library's optional parts, each with what an app that uses it must write.
_NAMED_BY = {
    "workers": "workers",
    "router": "router",
    "storage": "stored",
    "extras/rate_limits": "throttled|debounced",
    "extras/context": "Context",
    **{
        f"extras/{name}": name
        for name in "boundary display download import_js listen windowed".split()
    },
}
_IMPORT = re.compile(r"(?:\bfrom +([\w.]+) +)?\bimport +(\([^)]*|[\w., ]+)")


def _imports_in(code: str) -> set[str]:
    """Each name that may be a module's. The host's Python may not know the app's syntax."""
    found = set()
    for package, names in _IMPORT.findall(code):
        found |= {package, *(f"{package}.{n}".lstrip(".") for n in re.findall(r"[\w.]+", names))}
    return found


def defer_what_is_unused(site: Site, code: str) -> None:
    """`code` is all of the app's Python, which has no dependencies and nothing in its snapshot."""
    # The loader holds the library's JavaScript.
    library = {
        n: data for n, data in unpack(site.files[PATHS["library"]]).items() if n[-3:] != ".js"
    }
    takes_all = re.search(r"microtick +import +\*", code)
    unused = tuple(
        f"microtick/{part}"
        for part, names in _NAMED_BY.items()
        if not takes_all and not re.search(rf"\b({names})\b", code)
    )
    rest = {name: library.pop(name) for name in list(library) if name.startswith(unused)}
    site.files[PATHS["library"]] = pack(library)
    deferred = site.config["deferred"] = {}
    if rest:
        site.files[PATHS["libraryRest"]] = pack(rest)
        deferred["libraryRest"] = NAMES["libraryRest"]
    uncompiled = unpack(site.files[PATHS["stdlib"]])[UNCOMPILED].decode().split()
    if _imports_in(code).isdisjoint(uncompiled):
        deferred["stdlibRest"] = NAMES["stdlibRest"]
