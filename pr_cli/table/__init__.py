"""A game in progress: replies go in, and log lines and events come out. No I/O, no waiting."""
