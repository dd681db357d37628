"""Each private interface of another project that microtick uses. CONTRIBUTING.md lists them."""

import json
import re

import pytest
from microtick.build.dependencies.pip_settings import Settings
from microtick.build.runtime import pyodide
from microtick.loader import FOLDER
from support import ROOT

PYODIDE = ROOT / "node_modules" / "pyodide"


@pytest.fixture(scope="module")
def engine():
    return (PYODIDE / "pyodide.asm.mjs").read_bytes()


def test_pyodides_script_has_the_two_places_for_our_hooks(engine):
    for place in pyodide._ENGINE_HOOKS:
        assert engine.count(place) == 1, (
            "Pyodide's dynamic linker has changed. Find this place in it again, and mend "
            f"_ENGINE_HOOKS in build/runtime/pyodide.py: {place.decode()}"
        )


def test_the_snapshot_was_tried_with_this_pyodide():
    pin = json.loads((ROOT / "package.json").read_bytes())["dependencies"]["pyodide"]
    assert f'TRIED_WITH = "{pin}"' in (FOLDER / "snapshot" / "heap.js").read_text("utf-8"), (
        "The loader uses Pyodide's private options. Read loader/snapshot/ and loader/python/ beside "
        "the new Pyodide's source, and then set TRIED_WITH in heap.js."
    )


def test_pyodide_has_each_private_member_that_we_use(tab):
    sources = "".join(f.read_text("utf-8") for f in (ROOT / "app" / "microtick").rglob("*.js"))
    used = set(re.findall(r"pyodide\.(_api|_module)\.(\w+)", sources)) - {("_api", "on_fatal")}
    used |= {("_module", "_hiwire_num_refs"), ("_module", "LDSO"), ("_module", "wasmTable")}
    assert len(used) > 6
    lacks = "(used) => used.filter(([part, name]) => !(name in microtickHost.pyodide[part]))"
    assert tab.page.evaluate(lacks, list(map(list, used))) == [], "Pyodide no longer has these."


def test_pyodide_reads_the_time_through_the_imports_that_the_trial_counts(engine):
    found = set(re.findall(rb"[{,](\w*(?:_now|time_get)):_\1\b", engine))
    counter = (ROOT / "app/microtick/build/snapshot/count-clock-readings.cjs").read_bytes()
    assert found == set(re.findall(rb'"(\w+_(?:now|get))"', counter)), (
        "Pyodide's clocks have changed. Mend build/snapshot/count-clock-readings.cjs."
    )


def test_jsbind_still_lets_null_become_none(tab):
    assert tab.python("from microtick.bridge import _objects; _objects._has_signatures()"), (
        "get_attr_sig or func_to_sig of _pyodide.jsbind has changed, so an event's null is no "
        "longer None. Mend bridge/_objects.py."
    )


def test_python_compiles_a_zips_sources_where_we_keep_their_byte_code(tab):
    source = "import zipimport; '_compile_source' in zipimport._get_module_code.__code__.co_names"
    assert tab.python(source), "zipimport has changed. Mend startup/bytecode.py."


def test_the_json_module_has_the_encoder_that_we_keep(tab):
    source = "from microtick.dom.patch._patch import _encode; ''.join(_encode([1, 'é', None], 0))"
    assert tab.python(source) == '[1,"\\u00e9",null]', "json has changed. Mend dom/patch/_patch.py."


def test_the_random_module_draws_where_prerendering_steers_it(tab):
    source = "import random; random.choice.__self__ is random._inst and '_randbelow' in random.choice.__code__.co_names"
    assert tab.python(source), "The module random has changed. Mend build/prerender/run_main.py."


def test_playwright_has_the_names_that_give_a_call_a_time_limit(tab):
    assert hasattr(tab.page, "_sync") and hasattr(tab.page, "_impl_obj"), (
        "Playwright's sync API has changed. Mend testing/browser/playwright_calls.py."
    )


def test_pytest_tells_a_tests_own_arguments(request):
    assert request.node._fixtureinfo.argnames == ("request",), (
        "pytest's _fixtureinfo has changed. Mend testing/components/in_page/runner.py."
    )


def test_pip_config_lists_the_settings_as_we_read_them(monkeypatch):
    monkeypatch.setenv("PIP_TRUSTED_HOST", "a.invalid b.invalid")
    assert Settings().trusted_hosts == ["a.invalid", "b.invalid"], (
        "The output of `pip config list` has changed. Mend build/dependencies/pip_settings.py."
    )
