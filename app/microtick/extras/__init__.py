"""Parts of the library that load when they are first used. `microtick` exports their names."""
