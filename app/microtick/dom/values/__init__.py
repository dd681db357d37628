"""How a hole's Python value becomes text, an attribute, a class, a style or a list of views."""
