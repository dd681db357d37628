"""The two setters that the talk is about, for the pictures of several chapters."""

from ..figure import LANGUAGES, Program

BLOCKING = Program(
    """
    def set_value(number):
        label.textContent = number
    """,
    """
    function setValue(number) {
      label.textContent = number;
    }
    """,
)
BATCHED = Program(
    """
    value, queued = 0, False
    def set_value(number):
        global value, queued
        value = number
        if not queued:
            queued = True
            queue_microtask(write_dom)
    def write_dom():
        global queued
        queued = False
        label.textContent = value
    """,
    """
    let value = 0, queued = false;
    function setValue(number) {
      value = number;
      if (queued) return;
      queued = true;
      queueMicrotask(writeDom);
    }
    function writeDom() {
      queued = false;
      label.textContent = value;
    }
    """,
)
THREE_WRITES = Program(
    "set_value(1)\nset_value(2)\nset_value(3)", "setValue(1);\nsetValue(2);\nsetValue(3);"
)


def joined(setter: Program, use: Program) -> Program:
    return Program(*(f"{setter.source(name)}\n\n{use.source(name)}" for name in LANGUAGES))
