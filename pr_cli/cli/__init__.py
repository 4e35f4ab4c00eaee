"""The command line, with a module for each command. Each parses its options and makes one call."""
