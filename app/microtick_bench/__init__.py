"""Each contest once, with its contestants in every language. Private.

The talk, `microtick bench` and the tests all call these. A `benchmark` module has
`async def measure(samples, progress, tiny)`, which gives a report with the speed targets.
"""
