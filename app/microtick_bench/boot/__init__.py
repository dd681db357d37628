"""From navigation until ready. The talk's opponent is bare.html, and stopwatch.js times both."""
