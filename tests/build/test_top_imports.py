"""Which imports count as the top of an app."""

import pytest
from microtick.build.snapshot import top_imports


def found(**sources):
    files = {
        f"{name.replace('_', '/').replace('init', '__init__')}.py": s for name, s in sources.items()
    }
    return [each.statement for each in top_imports({n: s.encode() for n, s in files.items()})]


def test_each_import_is_given_once_without_its_alias():
    main = '"""Doc."""\nimport a as x, b.c\nfrom d import (e as f,\n g)\nimport a\nfrom h import *'
    assert found(main=main) == ["import a", "import b.c", "from d import e, g", "from h import *"]


def test_the_apps_own_modules_are_followed_in_the_order_that_they_run():
    assert found(
        main="import a\nfrom views import table\nimport e",
        views_init="import b\nfrom .chart import draw",
        views_chart="import c, main\ndef draw():\n    import late",
        views_table="from . import chart\nfrom ..views import chart\nimport d",
    ) == [f"import {name}" for name in "abcde"]


@pytest.mark.parametrize(
    "line",
    [
        "os.environ['A'] = 'b'",
        "a.use('agg')",
        "a.debug = True",
        "s = Settings()",
        "if x:\n    prepare()",
    ],
)
def test_the_top_ends_where_a_statement_may_prepare_for_an_import(line):
    assert found(main=f"import a\n{line}\nimport b") == ["import a"]
    assert found(main="import a, own, b", own=line) == ["import a"]


def test_definitions_do_not_end_the_top():
    main = "x: int = 1\ny = Signal([])\nclass C: ...\nif TYPE_CHECKING:\n    import typed\nimport a"
    assert found(main=main) == ["import a"]


def test_the_browsers_syntax_is_read_on_any_host():
    own = 'import a\ndef f():\n    return t"<p>{x}</p>"\ntype T = int\n'
    assert found(main="import own, b", own=f"{own}import c") == [f"import {n}" for n in "acb"]
    assert found(main="import own, b", own=f"{own}a.prepare()") == ["import a"]


def test_the_top_ends_at_a_module_with_a_syntax_error():
    assert found(main="import a, own, b", own="import c\nx = (") == ["import a"]


def test_a_byte_order_mark_and_any_line_ends_are_read():
    assert found(main="\ufeffimport a\r\nimport b\rimport c") == [f"import {n}" for n in "abc"]
