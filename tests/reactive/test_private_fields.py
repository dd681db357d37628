"""Only reactive/ touches the private fields of its classes. Its _internal.py states the rule."""

import ast
from collections import defaultdict
from pathlib import Path

import microtick
import pytest

REACTIVE = Path(microtick.__file__).parent / "reactive"
PACKAGE = REACTIVE.parent
READABLE_ON_ANY_NODE = {"_disposed"}
READABLE_BY_A_SUBCLASS = {"_owner", "_children"}


def classes_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def slots_of(kind):
    return {
        name
        for node in kind.body
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__slots__"
        for name in ast.literal_eval(node.value)
        if name.startswith("_") and not name.startswith("__")
    }


def subclasses_of(names, classes):
    """The classes that inherit from any of `names`, however indirectly."""
    found = []
    while more := [
        kind
        for kind in classes
        if kind not in found and names & {ast.unparse(b).split("[")[0] for b in kind.bases}
    ]:
        found += more
        names = names | {kind.name for kind in more}
    return found


def violations(sources):
    """Each use of a field that breaks the rule, in a dict of file names and their sources."""
    ours = [k for file in REACTIVE.glob("*.py") for k in classes_in(ast.parse(file.read_bytes()))]
    fields = set().union(*map(slots_of, ours))
    trees = {name: ast.parse(source) for name, source in sources.items()}
    # A package may declare a slot of its own with the same name, as a Promise has `_value`.
    declared = defaultdict(set)
    for name, tree in trees.items():
        declared[name.split("/")[0]].update(*map(slots_of, classes_in(tree)))
    theirs = [kind for tree in trees.values() for kind in classes_in(tree)]
    subclasses = subclasses_of({"Owner", "Readable"}, ours + theirs)
    for name, tree in trees.items():
        forbidden = fields - declared[name.split("/")[0]]
        inside = {node: kind for kind in classes_in(tree) for node in ast.walk(kind)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and node.attr in forbidden:
                readable = READABLE_ON_ANY_NODE
                if ast.unparse(node.value) == "self":
                    if inside.get(node) not in subclasses:
                        continue
                    readable = readable | READABLE_BY_A_SUBCLASS
                if node.attr not in readable or not isinstance(node.ctx, ast.Load):
                    yield f"{name}:{node.lineno}: {ast.unparse(node)}"
            elif isinstance(node, ast.Call) and "attr" in ast.unparse(node.func):  # getattr, ...
                named = {arg.value for arg in node.args if isinstance(arg, ast.Constant)}
                if named & forbidden:
                    yield f"{name}:{node.lineno}: {ast.unparse(node)}"


def test_no_other_package_touches_a_private_field_of_the_graph():
    skipped = {REACTIVE, PACKAGE / "build" / "starter"}  # an app, whose t-strings need Python 3.14
    files = [file for file in PACKAGE.rglob("*.py") if not skipped & {*file.parents}]
    sources = {file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in files}
    assert list(violations(sources)) == []


@pytest.mark.parametrize(
    "source",
    [
        "row._item._value",
        "hole._owner",
        "node._disposed = True",
        "attrgetter('_stamp')",
        "class A(Watcher):\n  def f(self): return self._edges",
        "class A(Owner): ...\nclass B(A):\n  def f(self): self._children = None",
    ],
)
def test_the_check_finds_each_kind_of_use(source):
    assert len(list(violations({"example.py": source}))) == 1
