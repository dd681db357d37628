"""One step after another, through each of the event loop's queues."""
