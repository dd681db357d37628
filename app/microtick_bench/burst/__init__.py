"""Three signals, written many times each, and the render."""
