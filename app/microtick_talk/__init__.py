"""The talk: a page written on the public names of the library. Private."""
