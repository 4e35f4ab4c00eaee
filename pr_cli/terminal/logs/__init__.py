"""The commands that read logs: `score`, `replay` and `analyze`."""
