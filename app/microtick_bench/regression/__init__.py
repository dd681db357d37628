"""How small a regression compare_pages finds in a React page, on a machine that is busy."""
