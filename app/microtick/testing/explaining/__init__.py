"""Says where a record's time went, for a failure or a report."""
