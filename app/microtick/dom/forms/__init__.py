"""The state of form controls: two-way bindings, what the user has entered, and resets."""
