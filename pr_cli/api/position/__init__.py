"""Positions: a state of the core as JSON data, and back. docs/positions.md gives the format."""
