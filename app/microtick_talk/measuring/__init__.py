"""Runs the experiments, and decides what may be said of their times."""
