"""Component tests: a pytest inside the page runs them, and the host's pytest reports them."""
