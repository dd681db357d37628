"""The essay: one Markdown file for each chapter, and how it becomes a view.

Beside ordinary Markdown, a file may use these:

    ![A caption](figure:timers/zero)   places a figure: a chapter, and a name in its FIGURES
    ## Going further                   each ### section after this heading is folded away
    **microtask**, *microtask*         a term of the loop gets the colour of its part in the figures
    `set_timeout`                      a name is shown in the reader's language: see languages.py
"""

import json
from collections.abc import Callable
from typing import Any

import js
from microtick import View, html, import_js

from .. import contents
from ..figure.languages import in_the_chosen_language
from ..widgets.code import highlighted
from ..widgets.text import colour_of_term
from .mounting import home_id

_FIGURE = "figure:"
_FURTHER = "Going further"

Token = dict[str, Any]  # as the Markdown parser, marked, gives them


def _inline(token: Token) -> object:
    inner = [_inline(each) for each in token.get("tokens", ())] or token.get("text", "")
    match token["type"]:
        case "text" | "escape":
            return inner
        case "codespan":
            return in_the_chosen_language(token["text"])
        case "strong":
            return html(t"<b class={colour_of_term(token['text'])}>{inner}</b>")
        case "em" if colour := colour_of_term(token["text"]):
            return html(t"<span class='term {colour}'>{inner}</span>")
        case "em":
            return html(t"<em>{inner}</em>")
        case "link":
            return html(t"<a href={token['href']}>{inner}</a>")
    raise _unsupported(token)


def _unsupported(token: Token) -> ValueError:
    return ValueError(f"The essay cannot show this Markdown ({token['type']}): {token['raw']:.80}")


def _figure(image: Token) -> View:
    """An empty box, which mounting.py fills."""
    path = image["href"].removeprefix(_FIGURE)
    words = [_inline(each) for each in image["tokens"]]
    caption = html(t"<figcaption>{words}</figcaption>") if words else None
    id = home_id(path)
    return html(t"""
        <figure class="figure" id={id}><div data-figure={path}></div>
            <span class="figure-end"></span>{caption}</figure>""")


def _block(token: Token) -> object:
    match token:
        case {"type": "space"}:
            return None
        case {"type": "paragraph", "tokens": [{"type": "image", "href": str(href)} as image]} if (
            href.startswith(_FIGURE)
        ):
            return _figure(image)
        case {"type": "paragraph"}:
            return html(t"<p>{_words(token)}</p>")
        case {"type": "heading"}:
            return html(t"<h3>{_words(token)}</h3>")
        case {"type": "blockquote"}:
            return html(t"<blockquote>{[_block(each) for each in token['tokens']]}</blockquote>")
        case {"type": "list"}:
            items = [html(t"<li>{_words(item)}</li>") for item in token["items"]]
            return html(t"<ol>{items}</ol>") if token["ordered"] else html(t"<ul>{items}</ul>")
        case {"type": "code"}:
            text = highlighted(token["text"]) if token.get("lang") != "sh" else token["text"]
            return html(t'<pre class="code" tabindex="0">{text}</pre>')
    raise _unsupported(token)


def _words(token: Token) -> list[object]:
    return [_inline(each) for each in token["tokens"]]


def _going_further(tokens: list[Token]) -> View | None:
    topics: list[tuple[Token, list[Token]]] = []
    for token in tokens:
        if token["type"] == "heading":
            topics.append((token, []))
        elif topics:
            topics[-1][1].append(token)
        elif token["type"] != "space":
            raise ValueError(f"“{_FURTHER}” must start with a ### heading: {token['raw']:.80}")
    folds = [
        html(t"""
            <details><summary><span>{_words(heading)}</span></summary>
                <div class="prose">{[_block(each) for each in body]}</div></details>""")
        for heading, body in topics
    ]
    return html(t'<div class="further"><h3>{_FURTHER}</h3>{folds}</div>') if folds else None


def _chapter(name: str, parse: Callable[[str], list[Token]]) -> View:
    title, *tokens = parse(contents.text_of(name).strip())
    is_further = [token["type"] == "heading" and token["text"] == _FURTHER for token in tokens]
    end = is_further.index(True) if any(is_further) else len(tokens)
    return html(t"""
        <section id={name} class="prose" aria-labelledby="{name}-title">
            <h2 id="{name}-title">{_words(title)}</h2>
            {[_block(token) for token in tokens[:end]]}{_going_further(tokens[end + 1 :])}
        </section>""")


async def view() -> list[View]:
    marked = await import_js("marked")

    def parse(text: str) -> list[Token]:
        tokens: list[Token] = json.loads(js.JSON.stringify(marked.lexer(text)))
        return tokens

    return [_chapter(name, parse) for name in contents.CHAPTERS]
