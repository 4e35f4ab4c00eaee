"""The bots that come with pr-cli.

`builder`, `random_bot`, `search` and `shipper` use only the public API, and are meant to be copied.
"""
