"""Writing, reading and verifying logs. docs/logs.md gives the format."""
