"""Data in, text out. No rule is worked out here."""
