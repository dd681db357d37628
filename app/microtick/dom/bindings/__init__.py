"""`bind`, for elements that are already in the page."""
