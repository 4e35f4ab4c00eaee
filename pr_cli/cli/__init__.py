"""The command line: a module for each command, and the prompt at which people play."""
