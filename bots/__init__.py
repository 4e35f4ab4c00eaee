"""The bots that ship: plain scripts on the public API. Copy one to start your own."""
