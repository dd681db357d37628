"""Run `pytest` in the app's folder. The summary lists each action's figures.

The bounds are on CPU time, so they hold on a busy machine. On a slow one, SLOWDOWN=2 doubles them.
"""

import os

import pytest
from microtick.testing import measure

DONE = "table[aria-busy=false]"


@pytest.mark.parametrize(("rows", "most_ms"), [(100_000, 50), (1_000_000, 100)])
def test_no_action_blocks_the_page(app, tmp_path, rows, most_ms):
    file = tmp_path / "orders.csv"
    lines = (
        f"{n},item {n % 977},town {n % 89},{n * 7919 % 100_003 / 100},2025-01-01\n"
        for n in range(rows)
    )
    file.write_text("Order,Product,City,Price,Date\n" + "".join(lines))
    app.set_default_timeout(150_000)

    def download():
        with app.expect_download():
            app.click("#download")

    actions = {
        "open": (lambda: app.set_input_files("#file", file), f"text={rows:,} of"),
        "scroll": (lambda: app.keyboard.press("End"), f"a[href='#/rows/{rows}']"),
        "filter": (lambda: app.type("#filter", "town 8", delay=60), DONE),
        "sort": (lambda: app.click("th >> text=Price"), "text=sorted as"),
        "download": (download, DONE),
        "open a row": (lambda: app.click("tbody a >> nth=1"), "dl"),
        "back": (app.go_back, "tbody a >> nth=10"),
    }
    blocks = {}
    for name, (act, result) in actions.items():
        with measure(app, name=name) as m:
            act()
            app.wait_for_selector(result)
        blocks[name] = m.longest_block_cpu_ms
    assert max(blocks.values()) <= most_ms * float(os.environ.get("SLOWDOWN", 1)), blocks
