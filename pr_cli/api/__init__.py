"""`Game`, `View`, `Move` and `Rules`, which name the core's numbers and check users' input."""
