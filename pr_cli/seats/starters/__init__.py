"""The starter bots that `pr-cli new-bot` gives to users, and the code that copies them."""
