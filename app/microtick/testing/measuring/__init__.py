"""Takes a record of what a page does: a probe in the page, and Chromium's trace."""
