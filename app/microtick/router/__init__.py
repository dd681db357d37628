"""Routes in the URL's fragment, as in #/rows/7?tab=notes, so that any static host will do."""

from ._location import Location, is_active, location, navigate
from ._query_param import query_param
from ._routes import routes

__all__ = ["Location", "is_active", "location", "navigate", "query_param", "routes"]
