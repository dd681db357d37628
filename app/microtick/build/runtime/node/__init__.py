"""Scripts that run under Node: its own, and Python ones for Pyodide there."""
