"""The pages that sum up many games: match reports, balance studies and tournament sites."""
