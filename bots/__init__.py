"""The bots that ship. All but `champion` are plain scripts on the public API, for you to copy."""
