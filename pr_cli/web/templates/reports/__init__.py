"""The pages of a match report and of a balance study, and the macros that they share."""
