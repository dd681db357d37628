"""A site as one HTML file: what the page loads by itself is inlined, and the rest is packed."""

import base64
import html
import re
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

import tinycss2
from tinycss2.bytes import decode_stylesheet_bytes
from tinycss2.serializer import serialize_string_value

from ...loader import PATHS, PREFIX
from ..archives import Files
from ..media_types import media_type
from .markup import Tag
from .runtime_files import packed
from .site import Site, with_loader

MARK = '<meta name="generator" content="microtick export, format 1">'

_FOR_A_SERVER = {PATHS[role] for role in ("guard", "embed", "embedBoot")}
_ORIGIN = "https://site.invalid/"  # only ever compared with
# What the browser fetches before the loader runs. Links and frames are left to the loader.
_ADDRESSES = {
    **dict.fromkeys(("script", "img", "source", "track", "audio", "input", "embed"), ("src",)),
    **dict.fromkeys(("link", "image", "feimage"), ("href", "xlink:href")),
    **dict.fromkeys(("body", "table", "td", "th"), ("background",)),
    "video": ("src", "poster"),
    "object": ("data",),
}
# HTML's grammar of one candidate in a srcset: its address, and its descriptors.
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(,+|[^,]*)")
_TAKE_STRINGS = frozenset({"url", "image-set", "-webkit-image-set"})


def one_file(site: Site) -> str:
    files = {name: data for name, data in site.files.items() if name not in _FOR_A_SERVER}
    loader = _inline_script(files.pop(PATHS["boot"]))
    take_over = _inline_script(files.pop(PATHS["takeOver"], b""))
    page = site.markup()
    page.add_to_head(MARK)
    if site.is_prerendered:
        page.find("/head")[0].before += f"<script>{take_over}</script>"
    inliner = _Inliner(files, "index.html", ())
    for tag in page.tags:
        inliner.rewrite(tag)
    for tag in page.find("meta"):
        # A policy written for a server would forbid the very scripts that this file is made of.
        tag.removed = tag.attributes.get("http-equiv", "").lower() == "content-security-policy"
    payloads = "".join(
        f'<script type="application/gzip" data-microtick-file="{html.escape(name)}" '
        f'data-type="{media_type(name)}">'
        f"{base64.b64encode(packed(name, data)).decode()}</script>\n"
        for name, data in files.items()
        if not (name.startswith(PREFIX) and name.endswith(".css"))
    )
    return with_loader(page, site.config, f'{payloads}<script type="module">{loader}</script>')


def _inline_script(source: bytes) -> str:
    return source.decode().replace("</script", "<\\/script")


class _Inliner:
    """Turns the addresses in one file into data: URLs."""

    def __init__(self, files: Files, name: str, importers: tuple[str, ...]) -> None:
        self._files = files
        self._base = _ORIGIN + quote(name)
        self._within = (*importers, name)

    def address(self, address: str) -> str:
        try:
            whole = urlsplit(urljoin(self._base, address.strip().replace("\\", "/")))
        except ValueError:
            return address
        name = unquote(whole.path[1:])
        if (
            not whole.geturl().startswith(_ORIGIN)
            or name not in self._files
            or name in self._within
        ):
            return address
        data, kind = self._files[name], media_type(name)
        if kind == "text/css":
            text, _ = decode_stylesheet_bytes(data)
            data = _Inliner(self._files, name, self._within).css(text).encode()
            kind += ";charset=utf-8"
        fragment = f"#{whole.fragment}" if whole.fragment else ""
        return f"data:{kind};base64,{base64.b64encode(data).decode()}{fragment}"

    def rewrite(self, tag: Tag) -> None:
        attributes = tag.attributes
        for name, value in attributes.items():
            if name in _ADDRESSES.get(tag.name, ()):
                attributes[name] = self.address(value)
            elif name in ("srcset", "imagesrcset"):
                attributes[name] = _CANDIDATE.sub(lambda m: self.address(m[1]) + m[2], value)
            elif name == "style":
                attributes[name] = self.css(value)
        tag.text = self.css(tag.text)

    def css(self, text: str) -> str:
        nodes = tinycss2.parse_component_value_list(text)
        self._inline(nodes, takes_strings=False)
        inlined: str = tinycss2.serialize(nodes)
        return inlined if ";base64," in inlined else text

    def _inline(self, nodes: list[Any], *, takes_strings: bool) -> None:
        importing = False
        for node in nodes:
            if node.type == "url" or (node.type == "string" and (takes_strings or importing)):
                quoted = f'"{serialize_string_value(self.address(node.value))}"'
                node.representation = f"url({quoted})" if node.type == "url" else quoted
            elif node.type == "function":
                self._inline(node.arguments, takes_strings=node.lower_name in _TAKE_STRINGS)
            elif node.type.endswith("block"):
                self._inline(node.content, takes_strings=False)
            if node.type not in ("whitespace", "comment"):
                importing = node.type == "at-keyword" and node.lower_value == "import"
