"""`tune`: searching a bot's parameters for the setting that does best against a field."""
