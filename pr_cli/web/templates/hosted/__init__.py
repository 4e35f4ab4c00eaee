"""The one page that `host` serves, which shows the lobby or a table, depending on its address.

Its script begins in `main.js`. This folder has what all of the page's screens use.
"""
