"""Says which functions had a result's cost, for a failure or a report."""
