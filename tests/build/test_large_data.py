"""Large data is packed apart from the code. tests/loader/test_snapshot.py has the visitor's side."""

import gzip

from commands import write
from microtick.build import apps
from microtick.build.archives import unpack

MB = 1 << 20
DATA = {"large.csv": "a" * MB, "parts/1.csv": "b" * (MB // 2), "parts/2.csv": "c" * (MB // 2)}


def test_an_edit_compresses_and_publishes_only_its_own_archive(app, monkeypatch):
    def changed_by(edit):
        before = apps.build(app).all_files()
        write(app, edit)
        compressed.clear()
        after = apps.build(app).all_files()
        [path] = after.keys() - before.keys() - edit.keys()
        return set(unpack(gzip.decompress(after[path])))

    def compress(data, *level, real=gzip.compress, **options):
        compressed.append(len(data))
        return real(data, *level, **options)

    compressed = []
    monkeypatch.setattr(gzip, "compress", compress)
    write(app, DATA)
    assert changed_by({"main.py": "edited = 1"}) == {"main.py"}
    assert sum(compressed) < 1000
    assert changed_by({"note.txt": "new"}) == {"note.txt", "parts/1.csv", "parts/2.csv"}
    assert changed_by({"large.csv": "d" * MB}) == {"large.csv"}


def test_prerendering_can_open_it(app):
    main = """from microtick import mount
mount("#app", lambda: " ".join(open(name).read()[-3:] for name in ("large.csv", "parts/2.csv")))"""
    write(app, DATA | {"main.py": main, "pyproject.toml": "tool.microtick.prerender = true"})
    assert "aaa ccc" in apps.build(app).page
