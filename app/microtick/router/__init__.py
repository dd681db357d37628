"""Routes in the URL's fragment, as in #/rows/7?tab=notes, so that any static host will do."""

from ._location import Location, location, navigate
from ._routes import routes

__all__ = ["Location", "location", "navigate", "routes"]
