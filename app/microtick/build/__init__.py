"""Builds an app into a site. Private. apps.py calls these in turn:

source/        reads the app's files and settings
dependencies/  installs its dependencies for the browser
snapshot/      chooses the imports that a later visit need not run
runtime/       adds Pyodide, the library and the loader
prerender/     puts the first view in the page
output/        holds the site, and writes it out
"""
