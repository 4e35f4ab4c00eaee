"""The data from which a page draws a game, and the page of `host`."""
