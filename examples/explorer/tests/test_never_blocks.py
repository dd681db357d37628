"""Run `pytest` in the app's folder. The summary lists each action's figures.

ROWS=1000000 tries a larger file. The bounds are on CPU time, so they hold on a busy machine. On a
slow one, SLOWDOWN=2 doubles them.
"""

import os

from microtick.testing import measure

ROWS = int(os.environ.get("ROWS", 100_000))
MOST_MS = (50 if ROWS <= 100_000 else 100) * float(os.environ.get("SLOWDOWN", 1))
DONE = "table[aria-busy=false]"


def link(row):
    return f"a[href^='#/rows/{int(row[0]) + 1}?']"


def test_no_action_blocks_the_page(app, tmp_path):
    rows = [
        [str(n), f"item {n % 977}", f"town {n % 89}", str(n * 7919 % 100_003 / 100), "2025-01-01"]
        for n in range(ROWS)
    ]
    found = [row for row in rows if "8" in "".join(row)]
    ordered = sorted(found, key=lambda row: float(row[3]))
    file = tmp_path / "orders.csv"
    file.write_text("Order,Product,City,Price,Date\n" + "\n".join(map(",".join, rows)))
    app.set_default_timeout(max(30_000, ROWS * 0.15))
    blocks = {}

    def timed(name, act, until):
        with measure(app, name=name) as m:
            act()
            app.wait_for_selector(until)
        blocks[name] = m.longest_block_cpu_ms

    def assert_shown(expected):
        shown = [text.split("\t")[1:] for text in app.locator("tr:has(a)").all_inner_texts()]
        at = shown.index(expected[0])
        assert shown[at : at + len(expected)] == expected

    def download():
        with app.expect_download() as pending:
            app.click("#download")
        pending.value.save_as(tmp_path / "saved.csv")

    timed("open", lambda: app.set_input_files("#file", file), f"text={ROWS:,} of")
    assert_shown(rows[:10])
    timed("scroll", lambda: app.keyboard.press("End"), link(rows[-1]))
    assert_shown(rows[-10:])
    timed("filter", lambda: app.type("#filter", "town 8", delay=60), DONE)
    app.wait_for_selector(f"text={len(found):,} of")
    assert_shown(found[:10])
    timed("sort", lambda: app.click("th >> text=Price"), "#kind")
    assert_shown(ordered[:10])
    timed("download", download, DONE)
    saved = (tmp_path / "saved.csv").read_text("utf-8-sig").splitlines()
    assert saved[1:] == list(map(",".join, ordered))
    timed("open a row", lambda: app.click(link(ordered[1])), "dl")
    assert app.locator("dd").all_inner_texts() == ordered[1]
    timed("back", app.go_back, "tbody a >> nth=10")
    assert_shown(ordered[:10])
    assert max(blocks.values()) <= MOST_MS, blocks
