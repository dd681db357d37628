"""The list of a round's DOM changes, and the JavaScript that applies it."""
