"""One event, from `dispatchEvent` to the DOM."""
