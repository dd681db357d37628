"""Dependencies in the snapshot: what is saved, what is not, and what differs between visits."""

import json
import shutil

from commands import depend_on, make_wheel, write
from microtick.build import apps
from microtick_bench import FOLDER
from support import STORED_KEYS, Tab, serve

DICE = """
import logging, random
free, fixed = random.Random(), random.Random()
fixed.seed(1)
def later():
    import dice_later

"""
MAIN = """
import dice, page_reader, sys
import jobs
from microtick.workers import Worker
runs = globals().get("runs", 0) + 1
"""
JOBS = "import sys\ndef loaded():\n    return 'dice' in sys.modules"
STATE = """
import json, logging, time
json.dumps({
    "free": dice.free.random(), "fixed": dice.fixed.random(), "runs": runs, "url": page_reader.url,
    "age_ms": logging.makeLogRecord({}).relativeCreated - __import__("js").performance.now(),
})"""
COUNT_COMPILES = """
compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(args[1]))
dice.later()
import fractions, colorsys
sorted({name.rpartition("/")[2] for name in compiled} & {"dice_later.py", "colorsys.py"})"""


def test_a_later_visit_has_what_can_be_saved_and_imports_the_rest(browser, app, capsys):
    wheels = {"dice": DICE, "dice_later": "", "page_reader": "import js\nurl = js.location.search"}
    depend_on(app, *(f"{n} @ {make_wheel(app, n, source).name}" for n, source in wheels.items()))
    write(app, {"main.py": MAIN, "jobs.py": JOBS})
    site = apps.build(app)
    assert site.config["imports"] == ["import dice"]
    assert (
        "page_reader is imported anew on every visit. As it is imported, it uses js.location"
        in (capsys.readouterr().err)
    )
    with serve(site.all_files()) as server, Tab(browser, server.url) as tab:
        states = [json.loads(tab.python(STATE))]
        assert tab.python(COUNT_COMPILES) == ["colorsys.py", "dice_later.py"]
        tab.wait_until_stored("bytecode", "snapshot")
        for search in ("?second", "?third"):
            tab.page.goto(server.url + search)
            tab.wait_until()
            assert tab.page.evaluate("microtickHost.restored")
            states.append(json.loads(tab.python(STATE)))
        assert tab.python(COUNT_COMPILES) == []
        assert [state["url"] for state in states] == ["", "?second", "?third"]
        assert len({state["free"] for state in states}) == 3
        assert {(state["fixed"], state["runs"]) for state in states} == {(0.13436424411240122, 1)}
        assert all(state["age_ms"] < 0 for state in states)
        assert tab.python("await Worker().run(jobs.loaded)")
        assert tab.take_errors() == []


def test_compiled_packages_work_after_a_restore_and_a_failed_one_costs_one_start(browser, app):
    shutil.copytree(FOLDER / "boot" / "records", app, dirs_exist_ok=True)
    main = (app / "main.py").read_text("utf-8").replace("as np", "as np\nimport numpy.random")
    write(app, {"main.py": main, "jobs.py": "import numpy\ndef job(): return numpy.random.rand()"})
    site = apps.build(app, prerendering=False)
    assert len(site.config["imports"]) == 4
    site.config["workers"] = True
    draw = """
        import jobs, microtick.workers, numpy.fft  # a compiled library that the snapshot lacks
        assert np.fft.ifft(np.fft.fft(np.linalg.inv([[2, 0], [0, 4]])))[1, 1] == 0.25
        class Row(__import__("pydantic").BaseModel): size: int
        def parse(size): return Row(size=size)
        assert await microtick.workers.run(parse, "3") == Row(size=3)
        [np.random.rand(), np.random.default_rng().random(), await microtick.workers.Worker().run(jobs.job)]"""
    with serve(site.all_files()) as server, Tab(browser, server.url) as tab:
        numbers = tab.python(draw)
        assert tab.reload_from_snapshot()
        assert tab.page.inner_text("output") == "3.0"
        numbers += tab.python(draw)
        assert len(set(numbers)) == 6
        assert tab.page.evaluate("microtickHost.pyodide._module.HEAP8.length") > 30 * 2**20

        tab.page.add_init_script("""const { grow } = WebAssembly.Memory.prototype;
            WebAssembly.Memory.prototype.grow = function (pages) {
              if (!sessionStorage.failed) throw sessionStorage.failed = new RangeError();
              return grow.call(this, pages);
            }""")
        assert not tab.reload_from_snapshot()
        assert tab.page.inner_text("output") == "3.0"
        assert sum("snapshot" in key for key in tab.page.evaluate(STORED_KEYS)) == 1
        assert tab.take_errors() == []
