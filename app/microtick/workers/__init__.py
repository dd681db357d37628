"""Other threads. Private. open.js starts a worker from the page, and answer.js runs in it."""
