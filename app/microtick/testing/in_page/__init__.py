"""What the plugin runs inside a page. Private."""
