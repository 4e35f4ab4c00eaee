"""The command line: a module for each command. Options go in, and one call is made."""
