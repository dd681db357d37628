"""Reads an app: its files, its settings, and the packages and modules that those name."""
