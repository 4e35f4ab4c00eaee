"""`Game`, `View`, `Move` and `Rules`: the core's numbers become names, and input is checked."""
