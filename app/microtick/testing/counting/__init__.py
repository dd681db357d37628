"""Counts what an action costs: steps, layouts and leaks. `count_work` is its public name."""
