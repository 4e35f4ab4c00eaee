"""The bots that ship. All but `champion` and its levels are scripts on the public API, to copy."""
