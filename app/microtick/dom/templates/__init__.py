"""`html`, `raw` and `each`, and the parser that checks a template's markup once."""
