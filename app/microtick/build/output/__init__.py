"""A site in memory, and how it is written as a folder or as one file."""
