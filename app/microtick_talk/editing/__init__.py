"""Code that the reader edits: the editor, its drafts, and the repair of what is pasted."""
