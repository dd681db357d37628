"""Drives the browser: finds Chromium, calls Playwright, and opens an app for its fixtures."""
