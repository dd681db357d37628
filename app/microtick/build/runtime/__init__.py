"""Makes what every app needs, Pyodide and the library, and holds the tools for that."""
