"""Only reactive/ touches the private fields of its classes. Its _internal.py states the rule."""

import ast
from pathlib import Path

import microtick
import pytest

REACTIVE = Path(microtick.__file__).parent / "reactive"
APP = REACTIVE.parent.parent
READABLE_ON_ANY_NODE = {"_ended"}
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
    theirs = [kind for tree in trees.values() for kind in classes_in(tree)]
    subclasses = subclasses_of({kind.name for kind in ours}, theirs)
    for name, tree in trees.items():
        inside = {node: kind for kind in classes_in(tree) for node in ast.walk(kind)}
        # A field of the same name, in a class of this file that is no part of the graph.
        own = set().union(*(slots_of(k) for k in classes_in(tree) if k not in subclasses))
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and node.attr in fields:
                is_read = isinstance(node.ctx, ast.Load)
                if is_read and node.attr in READABLE_ON_ANY_NODE:
                    continue
                if ast.unparse(node.value) != "self":
                    allowed = node.attr in own
                elif (kind := inside.get(node)) in subclasses:
                    allowed = node.attr in slots_of(kind) or (
                        is_read and node.attr in READABLE_BY_A_SUBCLASS
                    )
                else:
                    allowed = True
                if not allowed:
                    yield f"{name}:{node.lineno}: {ast.unparse(node)}"
            elif isinstance(node, ast.Call) and "attr" in ast.unparse(node.func):  # getattr, ...
                named = {arg.value for arg in node.args if isinstance(arg, ast.Constant)}
                if named & fields - own:
                    yield f"{name}:{node.lineno}: {ast.unparse(node)}"


def test_no_other_package_touches_a_private_field_of_the_graph():
    files = [file for file in REACTIVE.parent.rglob("*.py") if REACTIVE not in file.parents]
    sources = {str(file.relative_to(APP)): file.read_text("utf-8") for file in files}
    # Some files that only a page runs have t-strings, which the host's Python may not parse.
    parsed = {name: source for name, source in sources.items() if can_parse(source)}
    assert all("starter" in name for name in sources.keys() - parsed.keys())
    assert list(violations(parsed)) == []


def can_parse(source):
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


@pytest.mark.parametrize(
    "source",
    [
        "row._item._value",
        "hole._owner",
        "node._ended = True",
        "attrgetter('_stamp')",
        "class A(Watcher):\n  def f(self): return self._edges",
        "class A(Owner): ...\nclass B(A):\n  def f(self): self._children = None",
    ],
)
def test_the_check_finds_each_kind_of_use(source):
    assert len(list(violations({"example.py": source}))) == 1
