"""The lobby and the table of `host`."""
