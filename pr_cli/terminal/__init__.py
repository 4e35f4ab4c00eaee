"""The bodies of the commands: what each one does and prints once `cli/` has read its options."""
