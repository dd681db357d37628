"""What runs in the page, as the package `microtick_runner`."""
