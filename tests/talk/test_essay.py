"""The essay's Markdown, and what a writer is told about a mistake in it."""

import re
from collections import Counter

import pytest
from microtick_talk import contents

MAIN_PATH = "".join(
    contents.text_of(name).partition("## Going further")[0] for name in contents.CHAPTERS
)


@pytest.mark.parametrize(
    "term",
    [
        "event loop",
        "DOM",
        "render step",
        "frame",
        "stack",
        "callback",
        "task",
        "timer",
        "microtask",
        "promise",
        "signal",
        "worker",
    ],
)
def test_a_term_is_explained_where_it_is_first_used(term):
    prose = re.sub(r"(?m)^(#|!\[).*|`[^`]*`", "", MAIN_PATH)
    first = next(
        paragraph for paragraph in prose.split("\n\n") if re.search(rf"\b{term}s?\b", paragraph)
    )
    assert f"**{term}**" in first


def test_each_figure_is_placed_once_and_each_slide_names_one(experiments):
    text = "".join(map(contents.text_of, contents.CHAPTERS))
    figures, on_slides = experiments.python("""
        from microtick_talk import contents
        modules = {name: contents.load(name) for name in contents.CHAPTERS}
        [[f"{name}/{figure}" for name, module in modules.items() for figure in module.FIGURES],
         [slide.figure for module in modules.values() for slide in module.SLIDES if slide.figure]]""")
    assert Counter(re.findall(r"\(figure:(.*?)\)", text)) == Counter(figures)
    assert set(on_slides) <= set(figures)


def test_a_wrong_name_or_unknown_markdown_is_named(experiments):
    with pytest.raises(
        Exception, match=r"no figure timers/late\. That chapter has: zero, lateness"
    ):
        experiments.python(
            "from microtick_talk.essay import mounting; mounting._view_of('timers/late')"
        )
    with pytest.raises(Exception, match=r"cannot show this Markdown \(html\): <hr>"):
        experiments.python("""
            from microtick_talk import essay
            essay._block({"type": "html", "raw": "<hr>"})""")
