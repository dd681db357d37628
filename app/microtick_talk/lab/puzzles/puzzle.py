"""What a puzzle consists of."""

import re
from dataclasses import dataclass
from textwrap import dedent


@dataclass
class Puzzle:
    name: str
    title: str
    python: str
    javascript: str
    why: str = ""
    choices: tuple[str, ...] = ()  # for a guess; by default each printed literal, as it is written
    open_order: bool = False  # the standard allows several
    on_page: bool = False  # it needs a document, where nothing can stop it, so it is read-only
    real_click: bool = False

    def __post_init__(self) -> None:
        self.python, self.javascript = (
            dedent(source).strip("\n") for source in (self.python, self.javascript)
        )
        self.choices = self.choices or tuple(re.findall(r'print\("([^"]*)"\)', self.python))
