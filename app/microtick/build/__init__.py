"""Makes sites: the cache, the runtime, an app's dependencies, and the exports. Private."""
