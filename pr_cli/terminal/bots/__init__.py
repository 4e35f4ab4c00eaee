"""The commands that run bots: `match`, `balance`, `tournament`, `check-bot` and `bots`."""
