"""The files that `new-bot` copies."""
