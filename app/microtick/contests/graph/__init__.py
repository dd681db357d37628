"""Eight shapes of graph."""
