import subprocess

from microtick.build import packages, runtime

SAVE_AND_RESTORE = """
const [module, library] = process.argv.slice(1);
const { loadPyodide } = await import(module);
const zip = (await import("node:fs")).readFileSync(library);
const first = await loadPyodide({ _makeSnapshot: true });
first.FS.writeFile("/lib/microtick.zip", zip);
first.runPython("import sys; sys.path.append('/lib/microtick.zip'); import microtick");
const second = await loadPyodide({ _loadSnapshot: first.makeMemorySnapshot() });
second.FS.writeFile("/lib/microtick.zip", zip);
await second.runPythonAsync(`
    microtick = sys.modules["microtick"]
    count = microtick.Signal(1)
    microtick.Effect(lambda: print(count.value))
    count.value = 2
    await microtick.loop.next_task()`);
"""


def test_a_heap_with_microtick_imported_can_be_saved_and_goes_on_working(tmp_path):
    (tmp_path / "library.zip").write_bytes(runtime.library())
    module = (packages.node_modules() / "pyodide" / "pyodide.mjs").as_uri()
    script = ["--input-type=module", "-e", SAVE_AND_RESTORE]
    command = [packages.node(), *script, module, tmp_path / "library.zip"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["1", "2"], done.stderr[-2000:]
