"""Many games among bots: schedules, matches, and their results."""
