"""Who decides: Python bots, programs and pipes, and the shorthands that they may answer with."""
