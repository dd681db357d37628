"""How small a regression count_work finds, and whether it names it, on a machine that is busy."""
