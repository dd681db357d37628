from microtick.testing import compare, measure


def test_batching_wins(app):
    with measure(app, name="batched") as m:
        app.click("text=Batched")
    m.expect(renders=1, dom_writes=1, longest_block_cpu_ms=100)

    result = compare(
        app,
        blocking=lambda: app.click("text=Blocking"),
        batched=lambda: app.click("text=Batched"),
    )
    result.expect_faster("batched", than="blocking", times=3)
