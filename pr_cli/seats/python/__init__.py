"""Python bots: importing them, and running them inside our own process."""
