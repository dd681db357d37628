"""A rendered view: its DOM nodes, its live holes and its event handlers."""
