"""A contest among a folder of entrants, which goes on from where it was as the folder changes."""
