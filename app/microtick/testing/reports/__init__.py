"""What a run writes: the results file, and the report against a baseline."""
